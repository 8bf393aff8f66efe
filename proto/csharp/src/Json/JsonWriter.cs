using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Tilepath
{
    /// <summary>Writes compact JSON, whatever the current culture.</summary>
    internal sealed class JsonWriter
    {
        private readonly StringBuilder text = new();
        private bool needsComma;

        public JsonWriter Begin(char bracket)
        {
            Raw(stackalloc[] { bracket });
            needsComma = false;
            return this;
        }

        public void End(char bracket)
        {
            text.Append(bracket);
            needsComma = true;
        }

        public JsonWriter Key(string key)
        {
            Write(key);
            text.Append(':');
            needsComma = false;
            return this;
        }

        public JsonWriter Raw(ReadOnlySpan<char> json)
        {
            (needsComma ? text.Append(',') : text).Append(json);
            needsComma = true;
            return this;
        }

        public JsonWriter Write(bool value) => Raw(value ? "true" : "false");

        public JsonWriter Write(long value)
        {
            Span<char> digits = stackalloc char[20];
            value.TryFormat(digits, out int length, default, CultureInfo.InvariantCulture);
            return Raw(digits[..length]);
        }

        public JsonWriter Write(string? value)
        {
            Raw(value == null ? "null" : "\"");
            if (value == null)
            {
                return this;
            }
            for (int i = 0; i < value.Length; i++)
            {
                char letter = value[i];
                if (char.IsSurrogatePair(value, i))
                {
                    text.Append(letter).Append(value[++i]);
                }
                else if (letter is '"' or '\\' or '\n')
                {
                    text.Append('\\').Append(letter == '\n' ? 'n' : letter);
                }
                else if (letter < ' ' || char.IsSurrogate(letter))
                {
                    // Half a pair reaches the server as it is, to be refused rather than replaced.
                    text.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    text.Append(letter);
                }
            }
            text.Append('"');
            return this;
        }

        public void Write(WireObject? value)
        {
            if (value == null)
            {
                Raw("null");
                return;
            }
            value.WriteFields(Begin('{'));
            End('}');
        }

        public void List<T>(IReadOnlyList<T> items, Action<JsonWriter, T> write)
        {
            Begin('[');
            for (int i = 0; i < items.Count; i++)
            {
                write(this, items[i]);
            }
            End(']');
        }

        public void Dictionary<TKey, T>(IReadOnlyDictionary<TKey, T> items, Action<JsonWriter, T> write)
        {
            Begin('{');
            foreach (var (key, item) in items)
            {
                write(Key(Convert.ToString(key, CultureInfo.InvariantCulture)), item);
            }
            End('}');
        }

        public override string ToString() => text.ToString();
    }
}
