namespace Tilepath
{
    /// <summary>The highest budget of one query, and the highest sum of those in one request.</summary>
    internal sealed class StepLimits
    {
        private readonly long maxSteps;
        private readonly long maxRequestSteps;

        public StepLimits(long maxSteps, long maxRequestSteps) =>
            (this.maxSteps, this.maxRequestSteps) = (maxSteps, maxRequestSteps);

        /// <summary>Makes every check that needs no map, and gives the sum of the query's budgets.</summary>
        public long Check(Query query)
        {
            query.CheckRanges();
            query.CheckRules();
            long steps = query.MaxSteps ?? Constants.TP_MAX_STEPS;
            return steps <= maxSteps
                ? steps * query.BudgetCount
                : throw Refuse.Limit("max_steps", maxSteps,
                    $"max_steps is {steps}, over the limit of {maxSteps}; ask for less");
        }

        public void CheckSum(long sum, string field)
        {
            if (sum > maxRequestSteps)
            {
                throw Refuse.Limit(field, maxRequestSteps,
                    $"the budgets of this request sum to {sum} steps, over the " +
                    $"limit of {maxRequestSteps}; lower max_steps, or split the request");
            }
        }
    }
}
