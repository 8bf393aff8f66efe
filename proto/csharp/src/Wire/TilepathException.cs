using System;

namespace Tilepath
{
    /// <summary>A refusal by the server or by a local map, or a failure to reach the server.</summary>
    public sealed class TilepathException : Exception
    {
        internal TilepathException(int status, string code, string message, Exception? cause = null)
            : base(message, cause) => (Status, Code) = (status, code);

        /// <summary>One of <see cref="ErrorCodes"/>, or a code of a later release.</summary>
        public string Code { get; }

        /// <summary>The HTTP status, which a local map gives as the server would. 0 when there is none.</summary>
        public int Status { get; }

        /// <summary>The whole way to the fault in the API's names, such as <c>queries[3].max_steps</c>.</summary>
        public string? Field { get; internal set; }

        /// <summary>For <c>over_limit</c>.</summary>
        public long? Limit { get; internal set; }

        /// <summary>For a 409: the version compared with.</summary>
        public long? Version { get; internal set; }

        /// <summary>For a 409: the hash compared with.</summary>
        public string? Hash { get; internal set; }

        /// <summary>For <c>busy</c>: how long to wait.</summary>
        public TimeSpan? RetryAfter { get; internal set; }

        /// <summary>For <c>bad_map_file</c>, from a level read by rules: what it has to choose from.</summary>
        public LevelContents? Contents { get; internal set; }

        /// <summary>The fault is in a list that a batch shares, not in the query that met it.</summary>
        internal bool IsInSharedList { get; set; }

        /// <summary>Says which item of a list <see cref="Field"/> is in.</summary>
        internal void Within(string list, int index) => Within($"{list}[{index}]");

        internal void Within(string parent) => Field = Field == null ? parent : $"{parent}.{Field}";
    }

    /// <summary>The values of <see cref="TilepathException.Code"/>: the API's, and three of this package's.</summary>
    public static partial class ErrorCodes
    {
        /// <summary>The connection failed or timed out. An edit may or may not have been made.</summary>
        public const string NoReply = "no_reply";

        /// <summary>Something other than Tilepath answered, such as a proxy.</summary>
        public const string BadReply = "bad_reply";

        /// <summary>The server's engine is not the native library's.</summary>
        public const string EngineMismatch = "engine_mismatch";
    }
}
