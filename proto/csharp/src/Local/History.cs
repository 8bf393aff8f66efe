using System;
using System.Collections.Generic;

namespace Tilepath
{
    /// <summary>How much of a map's past is kept, for queries that name a version. The oldest goes first.</summary>
    public class HistoryOptions
    {
        /// <summary>The most past versions.</summary>
        public int History { get; set; } = 128;

        /// <summary>The most memory that they may add to the map's own.</summary>
        public long HistoryBytes { get; set; } = 512L << 20;
    }

    /// <summary>A map's kept versions. It serves any number of readers, and one writer at a time.</summary>
    internal sealed class History : IDisposable
    {
        // Oldest first. Each has the bytes that dropping it would free.
        private readonly List<(Snapshot Snapshot, long Bytes)> kept = new();
        private readonly int maxPast;
        private readonly long maxBytes;
        private volatile Snapshot? newest;
        private long bytes;
        private bool isDisposed;

        public History(HistoryOptions options)
        {
            (maxPast, maxBytes) = (options.History, options.HistoryBytes);
            if (maxPast < 0 || maxBytes < 0)
            {
                throw new ArgumentOutOfRangeException(nameof(options), "History and HistoryBytes must be 0 or more");
            }
        }

        /// <summary>For its facts. Its map needs a lease.</summary>
        public Snapshot Newest => newest!;

        public History Fork()
        {
            using Lease lease = Lease();
            var fork = new History(new HistoryOptions { History = maxPast, HistoryBytes = maxBytes });
            fork.Restart(lease.Snapshot.Share());
            return fork;
        }

        public Lease Lease(long? version = null)
        {
            lock (kept)
            {
                ThrowIfDisposed();
                long oldest = kept[0].Snapshot.Version;
                long wanted = version ?? Newest.Version;
                if (wanted > Newest.Version)
                {
                    throw Refuse.Conflict(ErrorCodes.VersionAhead, Newest.Version, Newest.Hash,
                        $"the local map has no version {wanted} yet; its newest is {Newest.Version}");
                }
                return wanted >= oldest
                    ? new Lease(kept[(int)(wanted - oldest)].Snapshot)
                    : throw new TilepathException(410, ErrorCodes.VersionGone,
                        $"version {wanted} is not kept locally; use one from {oldest} to {Newest.Version}");
            }
        }

        /// <summary>Forgets all other versions. It takes over the snapshot, even if it throws.</summary>
        public void Restart(Snapshot snapshot)
        {
            lock (kept)
            {
                Clear();
                Append(snapshot);
            }
        }

        /// <summary>
        /// Adds the version after <paramref name="previous"/>, which the caller has leased, and takes it
        /// over.
        /// </summary>
        public void Add(Snapshot previous, Snapshot snapshot)
        {
            long added = maxPast == 0 ? 0 : previous.BytesBeside(snapshot);
            lock (kept)
            {
                Append(snapshot);
                kept[^2] = (previous, added);
                bytes += added;
                while (kept.Count - 1 > maxPast || bytes > maxBytes)
                {
                    bytes -= kept[0].Bytes;
                    kept[0].Snapshot.Dispose();
                    kept.RemoveAt(0);
                }
            }
        }

        public void Dispose()
        {
            lock (kept)
            {
                Clear();
                isDisposed = true;
            }
        }

        public void ThrowIfDisposed()
        {
            if (isDisposed)
            {
                throw new ObjectDisposedException("map");
            }
        }

        private void Append(Snapshot snapshot)
        {
            if (isDisposed)
            {
                snapshot.Dispose();
            }
            ThrowIfDisposed();
            kept.Add((snapshot, 0));
            newest = snapshot;
        }

        private void Clear()
        {
            kept.ForEach(version => version.Snapshot.Dispose());
            kept.Clear();
            bytes = 0;
        }
    }
}
