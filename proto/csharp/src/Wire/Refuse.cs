using System.Collections.Generic;

namespace Tilepath
{
    /// <summary>Refusals in the server's terms. A check that passes allocates nothing.</summary>
    internal static class Refuse
    {
        public static TilepathException Field(string? field, string message) =>
            new(422, ErrorCodes.InvalidField, message) { Field = field };

        public static TilepathException Limit(string? field, long limit, string message) =>
            new(422, ErrorCodes.OverLimit, message) { Field = field, Limit = limit };

        public static TilepathException Conflict(string code, long version, string hash, string message) =>
            new(409, code, message) { Version = version, Hash = hash };

        public static void If(bool isGiven, string field, string when)
        {
            if (isGiven)
            {
                throw Field(field, $"{field} does not apply {when}; leave it out");
            }
        }

        public static void Missing(bool isMissing, string field, string when)
        {
            if (isMissing)
            {
                throw Field(field, $"{field} is required {when}");
            }
        }

        public static void Outside(long? value, long min, long max, string field)
        {
            if (value < min || value > max)
            {
                throw Field(field, $"{field} must be {min} to {max}; got {value}");
            }
        }

        public static void Length(int? count, int min, int max, string field)
        {
            if (count < min || count > max)
            {
                throw Field(field, $"{field} must have {min} to {max} entries; got {count}");
            }
        }

        public static void Choice(bool isChoice, string field, string choices)
        {
            if (!isChoice)
            {
                throw Field(field, $"{field} must be one of {choices}");
            }
        }

        /// <summary>An item of a request, checked by itself.</summary>
        public static T Checked<T>(T? item)
            where T : WireObject
        {
            (item ?? throw Field(null, "an entry may not be null")).CheckRanges();
            return item;
        }

        public static void EachOutside(IReadOnlyList<int>? values, long min, long max, string field)
        {
            for (int i = 0; i < values?.Count; i++)
            {
                if (values[i] < min || values[i] > max)
                {
                    Outside(values[i], min, max, $"{field}[{i}]");
                }
            }
        }
    }
}
