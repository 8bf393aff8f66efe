namespace Tilepath
{
    /// <summary>C's one-byte bool. C#'s would make a struct need marshalling.</summary>
    internal readonly struct CBool
    {
        private readonly byte value;

        private CBool(bool value) => this.value = value ? (byte)1 : (byte)0;

        public static implicit operator CBool(bool value) => new(value);

        public static implicit operator bool(CBool flag) => flag.value != 0;
    }

    /// <summary>A TP_ADDED field: a value in the low bytes of 64 bits, on a little-endian machine.</summary>
    internal readonly unsafe struct Word
    {
        private readonly ulong bits;

        private Word(ulong bits) => this.bits = bits;

        public int Int => unchecked((int)bits);

        public void* Pointer => unchecked((void*)bits);

        public static implicit operator Word(int value) => new(unchecked((uint)value));

        public static implicit operator Word(CoordinateSpace space) => (int)space;

        public static implicit operator Word(void* pointer) => new((ulong)pointer);
    }
}
