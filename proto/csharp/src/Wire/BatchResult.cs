using System.Collections.Generic;

namespace Tilepath
{
    public sealed partial class BatchResult
    {
        private readonly IReadOnlyList<Query> asked;

        internal BatchResult(IReadOnlyList<Query> asked) => this.asked = asked;

        /// <summary>Gives each result the batch's version and hash, which the wire leaves out.</summary>
        internal BatchResult StampResults()
        {
            foreach (QueryResult result in Results)
            {
                (result.Version, result.Hash) = (Version, Hash);
            }
            return this;
        }

        // A result does not name its type: its query does.
        private List<QueryResult> ReadResults(JsonReader json)
        {
            var results = new List<QueryResult>(asked.Count);
            json.BeginArray();
            foreach (Query query in asked)
            {
                results.Add(Read(json.Item(), query.NewResult()));
            }
            return json.EndArray(results);
        }
    }
}
