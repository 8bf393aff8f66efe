using System;
using System.Collections.Generic;
using System.Net.Http;
using System.Text;

namespace Tilepath
{
    /// <summary>One request.</summary>
    internal sealed class Call
    {
        public Call(HttpMethod method, string path, WireObject? parameters = null) =>
            (Method, Url) = (method, path + QueryString(parameters));

        public HttpMethod Method { get; }

        /// <summary>Relative to the server's.</summary>
        public string Url { get; }

        public byte[]? Body { get; set; }

        public Precondition? Precondition { get; set; }

        /// <summary>How long the server may hold it.</summary>
        public TimeSpan Wait { get; set; }

        public static byte[] Json(WireObject request) =>
            Encoding.UTF8.GetBytes((request ?? throw new ArgumentNullException(nameof(request))).ToString());

        // A list or a point is written with commas.
        private static string QueryString(WireObject? parameters)
        {
            if (parameters == null)
            {
                return "";
            }
            var pairs = new List<string>();
            var json = new JsonReader(Json(parameters));
            json.BeginObject();
            while (json.NextKey() is string key)
            {
                string value = json.Peek() == '['
                    ? string.Join(",", json.List(item => item.Scalar()))
                    : Uri.EscapeDataString(json.Scalar());
                pairs.Add($"{key}={value}");
            }
            return pairs.Count == 0 ? "" : "?" + string.Join("&", pairs);
        }
    }
}
