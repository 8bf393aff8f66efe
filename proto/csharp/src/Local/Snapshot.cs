using System;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using static Tilepath.Library;

namespace Tilepath
{
    /// <summary>One version of a map, which never changes. It owns one native reference.</summary>
    internal sealed unsafe class Snapshot : SafeHandle
    {
        public Snapshot(IntPtr map, long version)
            : base(IntPtr.Zero, true)
        {
            SetHandle(map);
            Facts = *tp_map_describe(map);
            Version = version;
            Hash = Facts.hash.ToString("x16", CultureInfo.InvariantCulture);
        }

        /// <summary>Only for its owner, or under a <see cref="Lease"/>.</summary>
        public IntPtr Map => handle;

        public tp_map_facts Facts { get; }

        public long Version { get; }

        public string Hash { get; }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public Snapshot Share() => new(tp_map_retain(Map), Version);

        public void CheckHash(string? expected)
        {
            if (expected == null || Hash.Equals(expected, StringComparison.OrdinalIgnoreCase))
            {
                return;
            }
            throw expected.Length != Hash.Length || !expected.All(Uri.IsHexDigit)
                ? Refuse.Field("if_hash", $"if_hash must be 16 hex digits; got \"{expected}\"")
                : Refuse.Conflict(ErrorCodes.HashMismatch, Version, Hash,
                    $"if_hash is {expected}, but version {Version} has the hash {Hash}");
        }

        /// <summary>The memory that this holds and <paramref name="next"/> does not share.</summary>
        public long BytesBeside(Snapshot next)
        {
            IntPtr* maps = stackalloc[] { next.Map, Map };
            Check(tp_map_memory(maps, (UIntPtr)1, null, out UIntPtr alone));
            Check(tp_map_memory(maps, (UIntPtr)2, null, out UIntPtr both));
            return (long)both - (long)alone;
        }

        protected override bool ReleaseHandle()
        {
            tp_map_release(handle);
            return true;
        }
    }

    /// <summary>
    /// Keeps a version in memory during a call, though another thread drops it or disposes of its map.
    /// </summary>
    internal readonly struct Lease : IDisposable
    {
        public Lease(Snapshot snapshot)
        {
            bool added = false;
            snapshot.DangerousAddRef(ref added);
            Snapshot = snapshot;
        }

        public Snapshot Snapshot { get; }

        public void Dispose() => Snapshot.DangerousRelease();
    }
}
