// The macros of tilepath.h, and those of its enums that the API has no choice for.
namespace Tilepath
{
    internal static class Constants
    {
        public const int TP_MAX_STEPS = 4096;
        public const int TP_LIMIT_SIDE = 4096;
        public const int TP_LIMIT_STEPS = 1048576;
        public const int TP_LIMIT_TILE_COORDINATE = 1000000;
        public const int TP_LIMIT_WORLD_COORDINATE = 1000000000;
        public const int TP_LIMIT_COST = 255;
        public const int TP_LIMIT_MOVE_LENGTH = 16;
        public const int TP_LIMIT_KIND = 63;
        public const int TP_LIMIT_PROFILES = 16;
        public const int TP_LIMIT_PROFILE_NAME = 64;
        public const int TP_LIMIT_PORTALS = 4096;
        public const int TP_TILE_SOLID = 1;
        public const int TP_TILE_OPAQUE = 2;
        public const int TP_TILE_ROCK = 3;

        public static ushort TP_TILE(bool solid, bool opaque, int cost) =>
            (ushort)((solid ? TP_TILE_SOLID : 0) + (opaque ? TP_TILE_OPAQUE : 0) + (4 * (cost - 1)));

        public static int TP_TILE_COST(int tile) => (tile >> 2) + 1;

        public static int TP_PAINT_KIND(int kind) => 256 + kind;
    }

    internal enum tp_error { TP_OK, TP_ERROR_ARGUMENT, TP_ERROR_MEMORY, TP_ERROR_WORK_LIMIT, TP_ERROR_PORTAL_LIMIT }

    internal enum tp_edit_shape { TP_SHAPE_CIRCLE, TP_SHAPE_RECT, TP_SHAPE_TILES }

    internal enum tp_paint { TP_PAINT_KEEP, TP_PAINT_CLEAR, TP_PAINT_SET }
}
