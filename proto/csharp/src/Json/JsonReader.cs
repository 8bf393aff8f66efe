using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Tilepath
{
    /// <summary>Reads UTF-8 JSON a value at a time. Anything unexpected is a FormatException.</summary>
    internal sealed class JsonReader
    {
        private const int MaxDepth = 64;

        private readonly byte[] text;
        private int at;
        private bool isFirst;

        public JsonReader(byte[] text) => this.text = text;

        /// <summary>The first character of the next token, or NUL at the end.</summary>
        public char Peek()
        {
            while (Current is ' ' or '\n' or '\r' or '\t')
            {
                at++;
            }
            return Current;
        }

        public void BeginObject() => Begin('{');

        /// <summary>Null at the end of the object.</summary>
        public string? NextKey()
        {
            if (!Next('}'))
            {
                return null;
            }
            string key = String();
            Expect(':');
            return key;
        }

        public void BeginArray() => Begin('[');

        public bool NextItem() => Next(']');

        /// <summary>Moves to an item that must be there.</summary>
        public JsonReader Item() => NextItem() ? this : throw Expected("a longer list");

        /// <summary>Ends the array that <paramref name="value"/> was read from.</summary>
        public T EndArray<T>(T value) => NextItem() ? throw Expected("a shorter list") : value;

        public List<T> List<T>(Func<JsonReader, T> read)
        {
            var items = new List<T>();
            BeginArray();
            while (NextItem())
            {
                items.Add(read(this));
            }
            return items;
        }

        public Dictionary<TKey, T> Dictionary<TKey, T>(Func<string, TKey> parse, Func<JsonReader, T> read)
            where TKey : notnull
        {
            var items = new Dictionary<TKey, T>();
            BeginObject();
            while (NextKey() is string key)
            {
                items[parse(key)] = read(this);
            }
            return items;
        }

        public bool TryNull() => TryWord("null");

        public bool Bool() => TryWord("true") || (TryWord("false") ? false : throw Expected("true or false"));

        public int Int() => Long() is >= int.MinValue and <= int.MaxValue and long value
            ? (int)value
            : throw Expected("a smaller integer");

        public long Long()
        {
            bool isNegative = TryWord("-");
            int start = at;
            long value = 0;
            for (; Current is >= '0' and <= '9' && at - start < 18; at++)
            {
                value = (value * 10) + (Current - '0');
            }
            return at == start || IsInNumber ? throw Expected("an integer") : isNegative ? -value : value;
        }

        public string String()
        {
            Expect('"');
            StringBuilder? unescaped = null;
            while (true)
            {
                int length = text.AsSpan(at).IndexOfAny((byte)'"', (byte)'\\');
                string piece = length < 0
                    ? throw Expected("a closing quote")
                    : Encoding.UTF8.GetString(text, at, length);
                at += length + 1;
                if (text[at - 1] == '"')
                {
                    return unescaped?.Append(piece).ToString() ?? piece;
                }
                (unescaped ??= new StringBuilder()).Append(piece).Append(Escape());
            }
        }

        /// <summary>A string's content, or the text of a number or boolean.</summary>
        public string Scalar()
        {
            if (Peek() == '"')
            {
                return String();
            }
            int start = at;
            if (!TryWord("true") && !TryWord("false"))
            {
                while (IsInNumber)
                {
                    at++;
                }
            }
            return at == start ? throw Expected("a value") : Encoding.ASCII.GetString(text, start, at - start);
        }

        public void Skip(int depth = 0)
        {
            char first = depth < MaxDepth ? Peek() : throw Expected("less nesting");
            if (first is '{' or '[')
            {
                Begin(first);
                while (first == '{' ? NextKey() != null : NextItem())
                {
                    Skip(depth + 1);
                }
            }
            else if (!TryNull())
            {
                Scalar();
            }
        }

        public FormatException Expected(string what) => new($"expected {what} at byte {at}");

        private char Current => at < text.Length ? (char)text[at] : '\0';

        private bool IsInNumber => Current is (>= '0' and <= '9') or '-' or '+' or '.' or 'e' or 'E';

        private char Escape()
        {
            char letter = Current;
            if (letter == 'u' && at + 5 <= text.Length)
            {
                at += 5;
                string digits = Encoding.ASCII.GetString(text, at - 4, 4);
                return (char)ushort.Parse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            int place = "\"\\/bfnrt".IndexOf(letter);
            at++;
            return place < 0 ? throw Expected("an escape") : "\"\\/\b\f\n\r\t"[place];
        }

        private void Begin(char bracket)
        {
            Expect(bracket);
            isFirst = true;
        }

        private bool Next(char closer)
        {
            bool isEnd = Peek() == closer;
            if (isEnd || !isFirst)
            {
                Expect(isEnd ? closer : ',');
            }
            isFirst = false;
            return !isEnd;
        }

        private void Expect(char token)
        {
            if (Peek() != token)
            {
                throw Expected($"'{token}'");
            }
            at++;
        }

        private bool TryWord(string word)
        {
            Peek();
            for (int i = 0; i < word.Length; i++)
            {
                if (at + i >= text.Length || text[at + i] != word[i])
                {
                    return false;
                }
            }
            at += word.Length;
            return true;
        }
    }
}
