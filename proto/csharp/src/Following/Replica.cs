using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    /// <summary>
    /// A copy of a server's map that keeps up with it. It only ever holds versions that the server
    /// has had, each checked by its hash. To try out an edit, use <see cref="MapView.Fork"/>.
    /// </summary>
    public sealed class Replica : MapView
    {
        private readonly Feed feed;
        // Neither is disposed of: calls under way may still use them, and they hold no native resource.
        private readonly SemaphoreSlim turn = new(1);
        private readonly CancellationTokenSource disposal = new();

        private Replica(RemoteMap remote, Feed feed, History history, StepLimits limits)
            : base(history, limits) => (Remote, this.feed) = (remote, feed);

        public RemoteMap Remote { get; }

        /// <summary>Loads the newest version of the map.</summary>
        public static async Task<Replica> OpenAsync(RemoteMap remote, ReplicaOptions? options = null,
            CancellationToken cancel = default)
        {
            options ??= new ReplicaOptions();
            var feed = new Feed(remote, options);
            var history = new History(options);
            StepLimits limits = await feed.CheckServer(cancel).ConfigureAwait(false);
            history.Restart(await feed.Load(cancel).ConfigureAwait(false));
            return new Replica(remote, feed, history, limits);
        }

        /// <summary>
        /// Catches up with every edit that the server had acknowledged when this was called. If the
        /// server's changes cannot lead there from here, it loads the map again.
        /// </summary>
        public async Task<Synced> SyncAsync(CancellationToken cancel = default)
        {
            using CancellationTokenSource call = Link(cancel);
            try
            {
                return await Sync(call.Token).ConfigureAwait(false);
            }
            catch (OperationCanceledException)
            {
                cancel.ThrowIfCancellationRequested();
                if (disposal.IsCancellationRequested)
                {
                    throw new ObjectDisposedException(nameof(Replica));
                }
                throw;
            }
        }

        /// <summary>
        /// Applies each change as the server makes it. The task ends normally on cancellation or Dispose.
        /// Callbacks run one at a time, on the caller's synchronization context if it has one.
        /// </summary>
        public async Task FollowAsync(FollowOptions? options = null, CancellationToken cancel = default)
        {
            using CancellationTokenSource call = Link(cancel);
            await new Follower(this, options ?? new FollowOptions()).Run(call.Token).ConfigureAwait(false);
        }

        /// <summary>Also ends following, and makes a sync that is under way throw ObjectDisposedException.</summary>
        public override void Dispose()
        {
            disposal.Cancel();
            base.Dispose();
        }

        internal Task<Synced> Sync(CancellationToken cancel) => InTurn(() => CatchUp(null, cancel), cancel);

        /// <summary>
        /// Syncs once the server has news. It waits outside the syncs' turns, so it holds none of them up.
        /// </summary>
        internal async Task<Synced> SyncOnChange(int waitSeconds, CancellationToken cancel)
        {
            Snapshot since = History.Newest;
            List<Change>? changes = null;
            try
            {
                changes = await Fetch(since, waitSeconds, cancel).ConfigureAwait(false);
            }
            catch (TilepathException refusal) when (Feed.IsStale(refusal))
            {
                // Another sync may have reloaded by now, so ask again in turn.
            }
            return await InTurn(() => CatchUp(History.Newest == since ? changes : null, cancel), cancel)
                .ConfigureAwait(false);
        }

        private CancellationTokenSource Link(CancellationToken cancel)
        {
            History.ThrowIfDisposed();
            return CancellationTokenSource.CreateLinkedTokenSource(cancel, disposal.Token);
        }

        private async Task<Synced> InTurn(Func<Task<Synced>> sync, CancellationToken cancel)
        {
            await turn.WaitAsync(cancel).ConfigureAwait(false);
            try
            {
                return await sync().ConfigureAwait(false);
            }
            finally
            {
                turn.Release();
            }
        }

        // The server is checked beside the request for changes, so that it adds no round trip.
        private async Task<List<Change>> Fetch(Snapshot since, int waitSeconds, CancellationToken cancel)
        {
            using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancel);
            Task<List<Change>> changes = feed.Changes(since, waitSeconds, stop.Token);
            try
            {
                Limits = await feed.CheckServer(cancel).ConfigureAwait(false);
            }
            catch
            {
                stop.Cancel();
                await changes.ContinueWith(ended => ended.Exception, TaskScheduler.Default).ConfigureAwait(false);
                throw;
            }
            return await changes.ConfigureAwait(false);
        }

        private async Task<Synced> CatchUp(List<Change>? changes, CancellationToken cancel)
        {
            try
            {
                changes ??= await Fetch(History.Newest, 0, cancel).ConfigureAwait(false);
                changes.ForEach(Apply);
                return new Synced(History.Newest, changes, null);
            }
            catch (TilepathException refusal) when (Feed.IsStale(refusal))
            {
                Limits = await feed.CheckServer(cancel).ConfigureAwait(false);
                History.Restart(await feed.Load(cancel).ConfigureAwait(false));
                return new Synced(History.Newest, Array.Empty<Change>(), refusal.Code);
            }
        }

        private void Apply(Change change)
        {
            using Lease lease = History.Lease();
            Snapshot? edited = MapEditor.Apply(lease.Snapshot, new EditsRequest { Edits = change.Edits }, false, out _);
            History.Add(lease.Snapshot, Feed.Verified(edited, change.Version, change.Hash));
        }
    }
}
