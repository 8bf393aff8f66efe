using System.Globalization;

namespace Tilepath
{
    /// <summary>What a rule compares a custom property with. Assign a string, a number or a boolean.</summary>
    public readonly struct RuleValue
    {
        private readonly string? text;
        private readonly bool isString;

        private RuleValue(string text, bool isString) => (this.text, this.isString) = (text, isString);

        public static implicit operator RuleValue(string value) => new(value, true);

        public static implicit operator RuleValue(bool value) => new(value ? "true" : "false", false);

        public static implicit operator RuleValue(double value) =>
            new(value.ToString("R", CultureInfo.InvariantCulture), !double.IsFinite(value));

        public override string ToString() => text ?? "";

        internal static RuleValue Read(JsonReader json) => new(isString: json.Peek() == '"', text: json.Scalar());

        internal void Write(JsonWriter json) => _ = isString || text == null ? json.Write(text) : json.Raw(text);
    }
}
