using System;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    internal static class Deadline
    {
        private static readonly TimeSpan Longest = TimeSpan.FromMilliseconds(int.MaxValue);

        /// <summary>Checks a time limit that a user gave, and makes an endless one safe to add to.</summary>
        public static TimeSpan Limit(TimeSpan limit, string name) =>
            limit == Timeout.InfiniteTimeSpan || limit > Longest ? Longest
            : limit > TimeSpan.Zero ? limit
            : throw new ArgumentOutOfRangeException(name, limit, "a timeout must be over zero");

        /// <summary>Runs a request. Running out of time is <c>no_reply</c>, not a cancellation.</summary>
        public static async Task<T> Run<T>(TimeSpan limit, Func<CancellationToken, Task<T>> send,
            CancellationToken cancel)
        {
            using var both = CancellationTokenSource.CreateLinkedTokenSource(cancel);
            both.CancelAfter(limit < Longest ? limit : Timeout.InfiniteTimeSpan);
            try
            {
                return await send(both.Token).ConfigureAwait(false);
            }
            catch (OperationCanceledException cause) when (both.IsCancellationRequested)
            {
                cancel.ThrowIfCancellationRequested();
                string message = $"no reply within {limit.TotalSeconds} s; on a slow link, raise Timeout";
                throw new TilepathException(0, ErrorCodes.NoReply, message, cause);
            }
        }

        /// <summary>Waits for a task that may ignore its token.</summary>
        public static async Task<T> OrCancel<T>(this Task<T> task, CancellationToken cancel)
        {
            var cancelled = new TaskCompletionSource<T>(TaskCreationOptions.RunContinuationsAsynchronously);
            using CancellationTokenRegistration registration = cancel.Register(() => cancelled.TrySetCanceled(cancel));
            return await (await Task.WhenAny(task, cancelled.Task).ConfigureAwait(false)).ConfigureAwait(false);
        }
    }
}
