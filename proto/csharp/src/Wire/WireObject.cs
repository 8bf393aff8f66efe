using System;

namespace Tilepath
{
    /// <summary>
    /// An object of the HTTP API. Its properties are the API's fields, and one that is null is left out.
    /// </summary>
    public abstract class WireObject
    {
        private protected WireObject()
        {
        }

        private protected abstract string[] RequiredKeys { get; }

        /// <summary>The object as JSON.</summary>
        public override string ToString()
        {
            var json = new JsonWriter();
            json.Write(this);
            return json.ToString();
        }

        /// <summary>Fills a new object. Fields that a later release adds are skipped.</summary>
        internal static T Read<T>(JsonReader json, T value)
            where T : WireObject
        {
            string[] required = value.RequiredKeys;
            long seen = 0;
            json.BeginObject();
            while (json.NextKey() is string key)
            {
                if (!json.TryNull())
                {
                    value.ReadField(json, key);
                    seen |= 1L << (Array.IndexOf(required, key) + 1);
                }
            }
            for (int i = 0; i < required.Length; i++)
            {
                if ((seen & (2L << i)) == 0)
                {
                    throw json.Expected($"the field {required[i]}");
                }
            }
            return value;
        }

        internal abstract void WriteFields(JsonWriter json);

        /// <summary>Refuses what is outside the fixed ranges of the API's description.</summary>
        internal virtual void CheckRanges()
        {
        }

        private protected abstract void ReadField(JsonReader json, string key);
    }
}
