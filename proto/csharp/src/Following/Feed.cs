using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    /// <summary>What a replica asks of its server. Nothing here changes the replica.</summary>
    internal sealed class Feed
    {
        private const int ExportTimeouts = 30;
        private const int LoadTries = 8;
        private const int ChangesPerPage = 1000;

        private readonly RemoteMap remote;
        private readonly bool anyEngine;
        private readonly TimeSpan timeout;

        public Feed(RemoteMap remote, ReplicaOptions options) =>
            (this.remote, anyEngine, timeout) =
                (remote, options.AnyEngine, Deadline.Limit(options.Timeout, nameof(options.Timeout)));

        /// <summary>Whether the feed cannot lead on from the version that was asked about.</summary>
        public static bool IsStale(TilepathException refusal) =>
            refusal.Code is ErrorCodes.VersionGone or ErrorCodes.VersionAhead or ErrorCodes.HashMismatch;

        /// <summary>
        /// Gives back the snapshot if it is that version with that hash. Otherwise it frees it, and throws.
        /// </summary>
        public static Snapshot Verified(Snapshot? snapshot, long version, string hash)
        {
            if (snapshot?.Version == version && snapshot.Hash == hash)
            {
                return snapshot;
            }
            snapshot?.Dispose();
            throw Refuse.Conflict(ErrorCodes.HashMismatch, version, hash,
                $"the server's version {version} has the hash {hash}, but the replica reached {snapshot?.Hash ?? "no new version"}");
        }

        /// <summary>The server's limits, once its engine is seen to be ours. No other reply shows a restart.</summary>
        public async Task<StepLimits> CheckServer(CancellationToken cancel)
        {
            About about = await Deadline.Run(timeout, remote.Client.AboutAsync, cancel).ConfigureAwait(false);
            int engine = Library.tp_engine();
            return about.Engine == engine || anyEngine
                ? new StepLimits(about.Limits.MaxSteps, about.Limits.MaxRequestSteps)
                : throw new TilepathException(0, ErrorCodes.EngineMismatch,
                    $"the server has engine {about.Engine} and the native library has engine {engine}, so their steps " +
                    "would differ; install the package of the server's release, or set AnyEngine");
        }

        /// <summary>The newest version, which the caller owns.</summary>
        public async Task<Snapshot> Load(CancellationToken cancel)
        {
            // An export names no version, so ask for one by number. It may be gone by then.
            for (int tries = 1; ; tries++)
            {
                try
                {
                    MapFacts facts = await Deadline.Run(timeout, remote.FactsAsync, cancel).ConfigureAwait(false);
                    MapSource source = await Deadline.Run(
                        timeout * ExportTimeouts, limited => remote.ExportAsync(facts.Version, limited), cancel)
                            .ConfigureAwait(false);
                    return Verified(MapBuilder.Build(source, facts.Version), facts.Version, facts.Hash);
                }
                catch (TilepathException refusal) when (IsStale(refusal) && tries < LoadTries)
                {
                }
            }
        }

        /// <summary>Every change up to the version that is the newest when the server first answers.</summary>
        public async Task<List<Change>> Changes(Snapshot since, int waitSeconds, CancellationToken cancel)
        {
            var changes = new List<Change>();
            var request = new ChangesRequest
            {
                Since = since.Version,
                IfHash = since.Hash,
                Limit = ChangesPerPage,
                Wait = waitSeconds > 0 ? waitSeconds : null,
            };
            // Not each page's newest version, which a busy map could keep out of reach for ever.
            for (long goal = long.MaxValue; request.Since < goal; request.Wait = null)
            {
                TimeSpan limit = timeout + TimeSpan.FromSeconds(request.Wait ?? 0);
                ChangesPage page = await Deadline.Run(limit, limited => remote.ChangesAsync(request, limited), cancel)
                    .ConfigureAwait(false);
                if (page.Changes.Count == 0)
                {
                    break;
                }
                changes.AddRange(page.Changes);
                (request.Since, request.IfHash) = (changes[^1].Version, changes[^1].Hash);
                goal = Math.Min(goal, page.Version);
            }
            return changes;
        }
    }
}
