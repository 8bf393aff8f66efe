using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Tilepath.Library;

namespace Tilepath
{
    /// <summary>
    /// A thread's working memory: the library's scratch, and an arena for a call's arguments. Dispose
    /// gives it back to the thread. It is freed once the thread has ended.
    /// </summary>
    internal sealed unsafe class Workspace : IDisposable
    {
        private const int KeptScratchBytes = 64 << 20;

        [ThreadStatic]
        private static Workspace? idle;

        private readonly List<IntPtr> blocks = new();
        private long capacity;
        private long used;

        private Workspace()
        {
            Check(tp_scratch_create(null, out IntPtr scratch));
            Scratch = scratch;
        }

        ~Workspace()
        {
            blocks.ForEach(Marshal.FreeHGlobal);
            // Without the native library the constructor threw, and so would this call.
            if (Scratch != IntPtr.Zero)
            {
                tp_scratch_destroy(Scratch);
            }
        }

        public IntPtr Scratch { get; }

        /// <summary>A call made within another, as from a user's own list, gets a second one.</summary>
        public static Workspace Borrow()
        {
            Workspace workspace = idle ?? new Workspace();
            idle = null;
            return workspace;
        }

        /// <summary>Zeroed memory, which lasts until Dispose.</summary>
        public T* Allocate<T>(int count = 1)
            where T : unmanaged
        {
            int size = checked((count * sizeof(T)) + 8) & ~7;
            if (used + size > capacity)
            {
                long larger = Math.Max(2 * capacity, Math.Max(size, 4096));
                blocks.Add(Marshal.AllocHGlobal((IntPtr)larger));
                (capacity, used) = (larger, 0);
            }
            byte* memory = (byte*)blocks[^1] + used;
            used += size;
            new Span<byte>(memory, size).Clear();
            return (T*)memory;
        }

#pragma warning disable CA1816 // It lives on, so its finalizer must still run.
        public void Dispose()
        {
            while (blocks.Count > 1)
            {
                Marshal.FreeHGlobal(blocks[0]);
                blocks.RemoveAt(0);
            }
            used = 0;
            tp_scratch_trim(Scratch, (UIntPtr)KeptScratchBytes);
            idle = this;
        }
#pragma warning restore CA1816
    }
}
