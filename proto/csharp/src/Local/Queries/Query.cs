namespace Tilepath
{
    // How a query runs on the native library. Each kind mirrors its file in proto/codec/queries.
    public abstract partial class Query
    {
        /// <summary>How many times it may spend MaxSteps.</summary>
        internal virtual long BudgetCount => 1;

        private protected int Budget => (int)(MaxSteps ?? Constants.TP_MAX_STEPS);

        /// <summary>Refuses fields that do not go together.</summary>
        internal virtual void CheckRules()
        {
        }

        /// <summary>Sets all of <paramref name="into"/>, a result of its own kind, but the version and hash.</summary>
        internal abstract void Answer(in QueryContext context, QueryResult into);
    }
}
