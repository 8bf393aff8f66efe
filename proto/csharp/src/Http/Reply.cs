using System;
using System.Text;

namespace Tilepath
{
    /// <summary>A whole reply, unpacked.</summary>
    internal sealed class Reply
    {
        private const int QuotedBytes = 200;

        private readonly int status;
        private readonly byte[] body;

        public Reply(int status, byte[] body) => (this.status, this.body) = (status, body);

        public string Text => Encoding.UTF8.GetString(body);

        public T Read<T>(T result)
            where T : WireObject
        {
            try
            {
                var json = new JsonReader(body);
                WireObject.Read(json, result);
                return json.Peek() == '\0' ? result : throw json.Expected("the end");
            }
            catch (Exception cause) when (cause is FormatException or OverflowException)
            {
                string start = Encoding.UTF8.GetString(body, 0, Math.Min(body.Length, QuotedBytes));
                string message = $"the reply is not Tilepath's ({cause.Message}): status {status}, " +
                    $"beginning {new JsonWriter().Write(start)}";
                throw new TilepathException(status, ErrorCodes.BadReply, message, cause);
            }
        }

        public TilepathException Refusal(TimeSpan? retryAfter)
        {
            ErrorDetails error = Read(new ErrorReply()).Error;
            return new TilepathException(status, error.Code, error.Message)
            {
                Field = error.Field,
                Limit = error.Limit,
                Version = error.Version,
                Hash = error.Hash,
                Contents = error.Contents,
                RetryAfter = retryAfter,
            };
        }
    }
}
