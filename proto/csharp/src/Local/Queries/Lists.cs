using System;
using System.Collections.Generic;

namespace Tilepath
{
    /// <summary>Copies results out of the scratch, which owns them only until its next query.</summary>
    internal static unsafe class Lists
    {
        public static List<T> Copy<T>(T* items, uint count, List<T>? into = null)
            where T : unmanaged
        {
            into ??= new List<T>((int)count);
            into.Clear();
            // Not a ReadOnlySpan, here or elsewhere: Mono 6.8 cannot find its indexer.
            foreach (T item in new Span<T>(items, (int)count))
            {
                into.Add(item);
            }
            return into;
        }

        public static tp_runs Runs(Word runs) => runs.Pointer == null ? default : *(tp_runs*)runs.Pointer;

        /// <summary>A flood's or a field of view's list, in the form asked for.</summary>
        public static (List<Point>? Tiles, List<Run>? Runs) Listed(in tp_tiles_result result, bool list,
            ListEncoding? encoding)
        {
            tp_runs runs = Runs(result.runs);
            return !list ? (null, null)
                : encoding == ListEncoding.Runs ? (null, Copy(runs.runs, runs.run_count))
                : (Copy(result.tiles, result.count), null);
        }
    }
}
