// Plays a script of calls, one frame a line, and prints the state after each frame.
using System;
using System.Collections.Generic;
using System.Globalization;
using Timewright;

static class Player
{
    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        var director = new Director(Exported.Load());
        Actor plain = new Actor(), immune = new Actor { Immune = true };
        director.Actors.AddRange(new[] { plain, immune });
        var events = new List<string>();
        director.Happened += (kind, name) => events.Add(kind + " " + name);
        var calls = new Dictionary<string, Action<string>> {
            { "fire", director.Fire }, { "release", director.Release }, { "qte", director.StartQte },
            { "down", director.Press }, { "up", director.LetGo }, { "takeover", _ => director.TakeOver() },
            { "pause", _ => director.Paused = true }, { "resume", _ => director.Paused = false },
            
        };
        foreach (var line in System.IO.File.ReadAllLines(arguments[0]))
        {
            director.Advance(1 / double.Parse(arguments[1]));
            var call = line.Split('\t');
            if (call.Length > 1) calls[call[0]](call[1]);
            foreach (var actor in new[] { director.World, director.Player, plain, immune, director.Camera }) Console.Write("{0:R} ", director.ScaleOf(actor));
            Console.Write("{0:R} {1:R} ", director.WorldTime, director.Player.DeltaTime);
            Console.WriteLine("{0}\t{1}", director.Prompt == null ? "-1 -1" : director.Presses + " " + director.Remaining.ToString("R"), string.Join("|", events));
            events.Clear();
        }
    }
}

// As much of Unity as the sample driver uses, so that it is compiled too.
namespace UnityEngine
{
    public class MonoBehaviour { }
    public enum KeyCode { E }
    public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public static class Time { public static float timeScale, unscaledDeltaTime; }
    public static class Mathf { public static float Min(float a, float b) { return Math.Min(a, b); } }

    public static class Input
    {
        public static bool GetKeyDown(KeyCode key) { return false; }
        public static bool GetKeyUp(KeyCode key) { return false; }
    }
}
