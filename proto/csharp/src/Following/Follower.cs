using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    /// <summary>One call of FollowAsync. Its awaits keep the caller's context, for the callbacks.</summary>
    internal sealed class Follower
    {
        private const int LongestWait = 60;

        private readonly Replica replica;
        private readonly FollowOptions options;
        private readonly int waitSeconds;
        private readonly TimeSpan interval;
        private bool isWaitRefused;

        public Follower(Replica replica, FollowOptions options)
        {
            (this.replica, this.options) = (replica, options);
            (waitSeconds, interval) = (options.WaitSeconds, options.Interval);
            if (waitSeconds is < 0 or > LongestWait || interval <= TimeSpan.Zero)
            {
                throw new ArgumentOutOfRangeException(nameof(options),
                    $"WaitSeconds must be 0 to {LongestWait}, and Interval over zero");
            }
        }

        private bool IsPolling => waitSeconds == 0 || isWaitRefused;

        public async Task Run(CancellationToken cancel)
        {
            while (!cancel.IsCancellationRequested)
            {
                var clock = Stopwatch.StartNew();
                long before = replica.Version;
                Synced? synced = await TrySync(cancel);
                if (synced?.HasNews == true && !cancel.IsCancellationRequested)
                {
                    options.OnChange?.Invoke(synced);
                }
                // A server that is stopping answers a wait at once, with nothing.
                TimeSpan rest = synced == null || IsPolling ? interval
                    : synced.HasNews || synced.Version != before ? TimeSpan.Zero
                    : interval - clock.Elapsed;
                if (rest > TimeSpan.Zero)
                {
                    await Task.WhenAny(Task.Delay(rest, cancel));
                }
            }
        }

        private async Task<Synced?> TrySync(CancellationToken cancel)
        {
            try
            {
                return await (IsPolling ? replica.Sync(cancel) : replica.SyncOnChange(waitSeconds, cancel));
            }
            catch (Exception) when (cancel.IsCancellationRequested)
            {
            }
            catch (TilepathException refusal) when (refusal is { Code: ErrorCodes.InvalidField, Field: "wait" })
            {
                isWaitRefused = true; // by release 1.0.0
            }
            catch (Exception failure) when (options.OnError != null && failure is not ObjectDisposedException)
            {
                isWaitRefused = false; // the server may come back as a newer release
                options.OnError(failure);
            }
            return null;
        }
    }
}
