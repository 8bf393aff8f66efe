// Structs of tilepath.h, under its names. The library writes the fields that C# never does.
#pragma warning disable CS0649
namespace Tilepath
{
    internal unsafe struct tp_avoid
    {
        public tp_edit_shape shape;
        public Point center;
        public int radius;
        public IntRect rect;
        public int add;
        public fixed uint reserved[3];
    }

    internal unsafe struct tp_movement_extras
    {
        public byte* profile;
        public tp_avoid* avoid;
        public uint avoid_count;
        public CBool keep_size;
        public fixed ulong reserved[8];
    }

    internal unsafe struct tp_movement
    {
        public Diagonal diagonal;
        public int size;
        public Point* blocked;
        public uint blocked_count;
        public CBool allow_blocked_start, allow_blocked_goal;
        public Word extras;
        public fixed ulong reserved[1];
    }

    internal unsafe struct tp_orders
    {
        public int within;
        public RangeShape shape;
        public CBool in_sight;
        public SightMode sight_mode;
        public CBool flee;
        public long max_cost;
        public fixed ulong reserved[8];
    }

    internal unsafe struct tp_path_options
    {
        public Point from;
        public Point to;
        public Point* goals;
        public uint goal_count;
        public tp_movement movement;
        public Algorithm algorithm;
        public Heuristic heuristic;
        public Tie tie;
        public int weight_percent;
        public Point* moves;
        public uint move_count;
        public CBool partial;
        public CBool smooth;
        public CBool trace;
        public int max_path;
        public int max_steps;
        public Word space;
        public Word orders;
        public fixed ulong reserved[2];
    }

    internal struct tp_trace_step
    {
        public TraceNode node;
        public uint opened_count;
    }

    internal unsafe struct tp_path_result
    {
        public QueryStatus status;
        public Reason reason;
        public int steps;
        public Point* path;
        public uint path_count;
        public uint length;
        public long cost;
        public Point end;
        public CBool truncated;
        public Point* waypoints;
        public uint waypoint_count;
        public tp_trace_step* trace;
        public uint trace_count;
        public TraceNode* opened;
        public uint opened_count;
        public Word goal;
        public Word hops;
        public Word hop_count;
        public fixed ulong reserved[1];
    }

    internal unsafe struct tp_verify_options
    {
        public Point* path;
        public uint path_count;
        public tp_movement movement;
        public int max_steps;
        public Word space;
        public fixed ulong reserved[3];
    }

    internal unsafe struct tp_verify_result
    {
        public QueryStatus status;
        public int steps, needed;
        public long cost;
        public uint index;
        public Reason reason;
        public fixed ulong reserved[4];
    }
}
