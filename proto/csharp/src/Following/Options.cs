using System;
using System.Collections.Generic;

namespace Tilepath
{
    public sealed class ReplicaOptions : HistoryOptions
    {
        /// <summary>
        /// Accepts a server of another engine, where Shortest may count its steps, and crowds move,
        /// differently.
        /// </summary>
        public bool AnyEngine { get; set; }

        /// <summary>
        /// How long a request may take, beyond its wait for changes, before it fails with <c>no_reply</c>.
        /// The export of a whole map gets 30 times as long.
        /// </summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(10);
    }

    public sealed class FollowOptions
    {
        /// <summary>Is given the result of each sync that changed the replica.</summary>
        public Action<Synced>? OnChange { get; set; }

        /// <summary>Is given each failure, and following goes on. Without it, the first failure ends it.</summary>
        public Action<Exception>? OnError { get; set; }

        /// <summary>How long the server may hold a request for changes: up to 60. With 0, it is polled.</summary>
        public int WaitSeconds { get; set; } = 10;

        /// <summary>The least time from a request that failed or brought nothing to the next.</summary>
        public TimeSpan Interval { get; set; } = TimeSpan.FromMilliseconds(100);
    }

    /// <summary>What a sync did.</summary>
    public sealed class Synced
    {
        internal Synced(Snapshot reached, IReadOnlyList<Change> changes, string? reloaded) =>
            (Version, Hash, Changes, Reloaded) = (reached.Version, reached.Hash, changes, reloaded);

        public long Version { get; }

        public string Hash { get; }

        /// <summary>The changes that were applied, oldest first. None after a reload.</summary>
        public IReadOnlyList<Change> Changes { get; }

        /// <summary>
        /// Why the whole map was loaded again, if it was. <c>version_gone</c>: the replica fell too far behind,
        /// or the map was replaced. <c>version_ahead</c> or <c>hash_mismatch</c>: it was deleted and made again.
        /// </summary>
        public string? Reloaded { get; }

        internal bool HasNews => Reloaded != null || Changes.Count > 0;
    }
}
