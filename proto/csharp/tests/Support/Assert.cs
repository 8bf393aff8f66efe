using System.Runtime.CompilerServices;

namespace Tilepath.Tests;

internal static class Assert
{
    public static void True(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"not true: {what}");
        }
    }

    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string what = "") =>
        True(EqualityComparer<T>.Default.Equals(expected, actual),
            $"{what}\n  expected {expected}\n  got      {actual}");

    public static async Task<T> Throws<T>(Func<Task> call)
        where T : Exception
    {
        try
        {
            await call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static async Task<TilepathException> Refused(string code, Func<Task> call)
    {
        TilepathException refusal = await Throws<TilepathException>(call);
        Equal(code, refusal.Code, refusal.Message);
        return refusal;
    }

    /// <summary>Lets a synchronous call stand where a task is expected.</summary>
    public static Func<Task> Now(Func<object> call) => () => Task.FromResult(call());

    public static async Task Eventually(Func<bool> holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        for (int tries = 0; tries < 6000 && !holds(); tries++)
        {
            await Task.Delay(10);
        }
        True(holds(), what);
    }
}
