// A sample: put it on one object in the scene, and call TimewrightDriver.Director.Fire("bullet_time").
// An actor with a clock of its own joins Director.Actors, and moves by its DeltaTime.
using Timewright;
using UnityEngine;

[DefaultExecutionOrder(-1000)]
public sealed class TimewrightDriver : MonoBehaviour
{
    public static Director Director { get; private set; }

    public KeyCode InteractKey = KeyCode.E;

    void Awake() { Director = new Director(Exported.Load()); }

    void Update()
    {
        // Unscaled, or a freeze would never end. Capped, or a hitch would use up a QTE's countdown.
        Director.Advance(Mathf.Min(Time.unscaledDeltaTime, 0.1f));
        if (Input.GetKeyDown(InteractKey)) Director.Press("interact");
        if (Input.GetKeyUp(InteractKey)) Director.LetGo("interact");
    }

    // After every script has had its chance to fire. Unity allows no scale above 100.
    void LateUpdate() { Time.timeScale = Mathf.Min((float)Director.ScaleOf(Director.World), 100f); }

    void OnDisable() { Time.timeScale = 1f; }
}
