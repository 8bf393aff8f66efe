// Structs of tilepath.h, under its names. The library writes the fields that C# never does.
#pragma warning disable CS0649
namespace Tilepath
{
    internal unsafe struct tp_listing
    {
        public Point* only;
        public uint only_count;
        public CBool has_only;
        public ListEncoding encoding;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_runs
    {
        public Run* runs;
        public byte* links;
        public FieldExit* exits;
        public uint run_count, exit_count;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_flood_options
    {
        public Point from;
        public tp_movement movement;
        public CBool list;
        public int max_steps;
        public Word space;
        public Word listing;
        public fixed ulong reserved[2];
    }

    internal unsafe struct tp_tiles_result
    {
        public QueryStatus status;
        public int steps;
        public int needed;
        public uint count;
        public Point* tiles;
        public Word runs;
        public fixed ulong reserved[3];
    }

    internal unsafe struct tp_field_options
    {
        public Point* sources;
        public uint source_count;
        public FieldDirection direction;
        public long max_cost;
        public tp_movement movement;
        public int max_steps;
        public Word space;
        public Word listing;
        public Word source_costs;
        public fixed ulong reserved[1];
    }

    internal unsafe struct tp_field_result
    {
        public QueryStatus status;
        public int steps;
        public uint count;
        public FieldTile* tiles;
        public Word runs;
        public fixed ulong reserved[3];
    }

    internal unsafe struct tp_overlap_options
    {
        public WorldBox box;
        public CBool list;
        public int max_steps;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_overlap_result
    {
        public QueryStatus status;
        public int steps, needed;
        public uint count;
        public OverlapTile* tiles;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_tile_result
    {
        public Point tile;
        public CBool solid, opaque;
        public int cost;
        public long center_x, center_y;
        public WorldBox bounds;
        public Word kind;
        public fixed ulong reserved[3];
    }
}
