using System;
using System.Runtime.InteropServices;

namespace Tilepath
{
    /// <summary>
    /// The functions of tilepath.h. Every argument is blittable, so a call copies and allocates nothing.
    /// </summary>
    internal static unsafe class Library
    {
        private const string Name = "tilepath";

        /// <summary>Throws what the server would answer for the library's error.</summary>
        public static void Check(tp_error error)
        {
            if (error == tp_error.TP_OK)
            {
                return;
            }
            string message = Marshal.PtrToStringAnsi(tp_error_text(error));
            throw error switch
            {
                tp_error.TP_ERROR_MEMORY => new TilepathException(507, ErrorCodes.OutOfSpace, message),
                tp_error.TP_ERROR_PORTAL_LIMIT => Refuse.Limit("edits", Constants.TP_LIMIT_PORTALS, message),
                _ => Refuse.Field(null, message),
            };
        }

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern int tp_engine();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr tp_error_text(tp_error error);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_map_create(tp_map_options* options, void* allocator, out IntPtr map);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr tp_map_retain(IntPtr map);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void tp_map_release(IntPtr map);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_map_facts* tp_map_describe(IntPtr map);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_map_read(IntPtr map, IntRect area, ushort* tiles);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_map_read_kinds(IntPtr map, IntRect area, byte* kinds);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_profile* tp_map_profiles(IntPtr map, out uint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_portal* tp_map_portals(IntPtr map, out uint count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_map_memory(IntPtr* maps, UIntPtr count, void* allocator, out UIntPtr bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_map_edit(IntPtr map, tp_edit* edits, uint count, out IntPtr edited,
            out uint changed);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint tp_edit_area(IntPtr map, tp_edit* edit);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_scratch_create(void* allocator, out IntPtr scratch);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void tp_scratch_destroy(IntPtr scratch);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern void tp_scratch_trim(IntPtr scratch, UIntPtr keep_bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_profile tp_profile_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_edit tp_edit_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_orders tp_orders_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_map_options tp_map_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_path_options tp_path_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_path(IntPtr map, IntPtr scratch, tp_path_options* options,
            tp_path_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_flood_options tp_flood_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_flood(IntPtr map, IntPtr scratch, tp_flood_options* options,
            tp_tiles_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_field_options tp_field_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_field(IntPtr map, IntPtr scratch, tp_field_options* options,
            tp_field_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_verify_options tp_verify_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_verify(IntPtr map, IntPtr scratch, tp_verify_options* options,
            tp_verify_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_crowd_options tp_crowd_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_crowd(IntPtr map, IntPtr scratch, tp_crowd_options* options,
            tp_crowd_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_los_options tp_los_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_los(IntPtr map, IntPtr scratch, tp_los_options* options,
            tp_los_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_fov_options tp_fov_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_fov(IntPtr map, IntPtr scratch, tp_fov_options* options,
            tp_tiles_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_overlap_options tp_overlap_defaults();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_overlap(IntPtr map, IntPtr scratch, tp_overlap_options* options,
            tp_overlap_result* result);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte tp_crowd_find_overlap(IntPtr map, tp_crowd_options* options, uint* places);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern tp_error tp_tile_at(IntPtr map, Point at, CoordinateSpace space, tp_tile_result* result);
    }
}
