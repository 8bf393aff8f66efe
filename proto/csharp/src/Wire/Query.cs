namespace Tilepath
{
    /// <summary>What every query takes.</summary>
    public abstract partial class Query : WireObject
    {
        private protected Query()
        {
        }

        /// <summary>The budget: 4096 by default. Running out gives Exhausted, which never means "no".</summary>
        public long? MaxSteps { get; set; }

        /// <summary>Asks of that past version rather than the newest. In a batch, set the batch's.</summary>
        public long? Version { get; set; }

        /// <summary>Refuses unless the version asked has this hash. In a batch, set the batch's.</summary>
        public string? IfHash { get; set; }

        /// <summary>The query's name in routes and batches.</summary>
        internal abstract string Route { get; }

        internal virtual bool IsInWorld => false;

        internal abstract QueryResult NewResult();

        internal static void WriteInBatch(JsonWriter json, Query? query)
        {
            json.Begin('{').Key("query").Write(query?.Route);
            query?.WriteFields(json);
            json.End('}');
        }
    }

    /// <summary>What every query gives.</summary>
    public abstract class QueryResult : WireObject
    {
        private protected QueryResult()
        {
        }

        public QueryStatus Status { get; set; }

        public long Steps { get; set; }

        /// <summary>The version that it was computed on.</summary>
        public long Version { get; set; }

        /// <summary>That version's hash.</summary>
        public string Hash { get; set; } = "";
    }
}
