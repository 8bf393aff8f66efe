// Structs of tilepath.h, under its names. The library writes the fields that C# never does.
#pragma warning disable CS0649
namespace Tilepath
{
    internal unsafe struct tp_unit
    {
        public Point at;
        public byte* profile;
        public int size;
        public CBool has_to;
        public CBool hold;
        public Point to;
        public int within;
        public ulong memory;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_crowd_options
    {
        public tp_unit* units;
        public uint unit_count;
        public int ticks;
        public Diagonal diagonal;
        public CoordinateSpace space;
        public Point* blocked;
        public tp_avoid* avoid;
        public uint blocked_count, avoid_count;
        public int max_steps;
        public fixed ulong reserved[8];
    }

    internal unsafe struct tp_unit_result
    {
        public Point* path;
        public ulong memory;
        public UnitStatus status;
        public fixed ulong reserved[2];
    }

    internal unsafe struct tp_crowd_result
    {
        public QueryStatus status;
        public uint unit_count;
        public long steps;
        public tp_unit_result* units;
        public fixed ulong reserved[4];
    }
}
