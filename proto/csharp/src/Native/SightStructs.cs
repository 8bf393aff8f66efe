// Structs of tilepath.h, under its names. The library writes the fields that C# never does.
#pragma warning disable CS0649
namespace Tilepath
{
    internal unsafe struct tp_sight
    {
        public SightMode mode;
        public StoppedBy stopped_by;
        public Point* blocked;
        public uint blocked_count;
        public fixed ulong reserved[2];
    }

    internal unsafe struct tp_los_options
    {
        public Point from, to;
        public tp_sight sight;
        public CBool list;
        public int max_steps;
        public Word space;
        public fixed ulong reserved[3];
    }

    internal unsafe struct tp_los_result
    {
        public QueryStatus status;
        public int steps, needed;
        public CBool visible;
        public Point hit;
        public Point* tiles;
        public uint count;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_observer
    {
        public Point from;
        public int radius;
        public RangeShape shape;
        public Facing facing;
        public fixed uint reserved[3];
    }

    internal unsafe struct tp_fov_options
    {
        public tp_observer observer;
        public tp_observer* observers;
        public uint observer_count;
        public tp_sight sight;
        public CBool walls;
        public CBool list;
        public int max_steps;
        public Word space;
        public Word listing;
        public Word observers_only;
        public fixed ulong reserved[1];
    }
}
