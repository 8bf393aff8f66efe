using System;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Tilepath
{
    public sealed class ClientOptions
    {
        /// <summary>The content of the server's <c>--token-file</c>, or a signed token.</summary>
        public string? Token { get; set; }

        /// <summary>
        /// In place of <see cref="Token"/>. It is called before every request, from any thread, so it
        /// can replace a token that is about to expire.
        /// </summary>
        public Func<CancellationToken, Task<string>>? TokenProvider { get; set; }

        /// <summary>
        /// How long a request may take, beyond its wait for changes, before it fails with <c>no_reply</c>.
        /// </summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromMinutes(5);

        /// <summary>Whether large bodies are compressed, both ways.</summary>
        public bool Gzip { get; set; } = true;

        /// <summary>Sends the requests, for a proxy or certificates of your own. You dispose of it.</summary>
        public HttpMessageHandler? Handler { get; set; }
    }

    /// <summary>What must hold for a write to go ahead.</summary>
    public sealed class Precondition
    {
        private Precondition(string header, string value) => (Header, Value) = (header, value);

        /// <summary>Fails with <c>precondition_failed</c> unless the map exists.</summary>
        public static Precondition IfExists { get; } = new("If-Match", "*");

        /// <summary>Fails with <c>map_exists</c> rather than replace a map.</summary>
        public static Precondition IfAbsent { get; } = new("If-None-Match", "*");

        internal string Header { get; }

        internal string Value { get; }

        /// <summary>Fails with <c>precondition_failed</c> unless the map has this hash.</summary>
        public static Precondition IfMatch(string hash) => new("If-Match", new JsonWriter().Write(hash).ToString());
    }
}
