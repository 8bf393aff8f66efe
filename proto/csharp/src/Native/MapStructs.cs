// Structs of tilepath.h, under its names. The library writes the fields that C# never does.
#pragma warning disable CS0649
namespace Tilepath
{
    internal unsafe struct tp_profile
    {
        public byte* name;
        public int size;
        public int solid_factor;
        public fixed byte kind_factors[64];
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_portal
    {
        public Point from, to;
        public int cost;
        public fixed uint reserved[1];
    }

    internal unsafe struct tp_map_extras
    {
        public byte* kinds;
        public tp_profile* profiles;
        public tp_portal* portals;
        public uint profile_count, portal_count;
        public fixed ulong reserved[8];
    }

    internal unsafe struct tp_map_options
    {
        public int width, height;
        public int tile_size;
        public Point origin;
        public ushort* tiles;
        public ushort fill;
        public Word extras;
        public fixed ulong reserved[3];
    }

    internal unsafe struct tp_map_facts
    {
        public int width, height;
        public int tile_size;
        public Point origin;
        public ulong hash;
        public fixed ulong reserved[4];
    }

    internal unsafe struct tp_edit
    {
        public EditOp op;
        public tp_edit_shape shape;
        public CoordinateSpace space;
        public Point center;
        public int radius;
        public IntRect rect;
        public Point* tiles;
        public uint tile_count;
        public tp_paint solid, opaque;
        public int cost;
        public Word kind;
        public Point from;
        public Point to;
        public fixed ulong reserved[1];
    }
}
