import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Screen } from "../terminal/screen.js";
import { APP, GROUP, plan, recorder, resource, VNET } from "../testing/plans.js";
import { Progress } from "./progress.js";

const planned = plan({
  resources: [resource(GROUP), resource(VNET, { action: "update" }), resource(APP, { action: "create" })],
});

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

it("logs plain lines, with a heartbeat, where there is no terminal", async () => {
  const { stream, taken } = recorder();
  const progress = await Progress.on(new Screen(stream));
  const holder = { stack: "team", who: "ci@runner (pid 7)", since: "2030-01-01T00:00:00Z" };
  progress.handle({ type: "plan", plan: planned });
  progress.handle({ type: "start", id: GROUP, action: "none" });
  progress.handle({ type: "start", id: VNET, action: "update" });
  progress.handle({ type: "waiting", lock: VNET.toLowerCase(), holder });
  progress.handle({ type: "retry", id: VNET, reason: "412", delayMs: 1500 });
  vi.advanceTimersByTime(31_000);
  progress.handle({ type: "done", id: VNET, action: "update", elapsedMs: 61_000 });
  progress.handle({ type: "skipped", id: APP, action: "create", reason: "Interrupted." });
  vi.advanceTimersByTime(60_000);
  expect(taken()).toMatchInlineSnapshot(`
    "  updating rg/Microsoft.Network/virtualNetworks/hub
    . waiting for the lock on rg/microsoft.network/virtualnetworks/hub, held by ci@runner (pid 7) (stack team) since 2030-01-01T00:00:00Z
    . retrying rg/Microsoft.Network/virtualNetworks/hub in 1.5s: 412
    . updating rg/Microsoft.Network/virtualNetworks/hub 30s
      0 of 2 done, 1 running, 30s
    ✓ updated rg/Microsoft.Network/virtualNetworks/hub 1m01s
    - skipped rg/Microsoft.App/containerApps/web: Interrupted.
    "
  `);
});

it("redraws what is in flight with its elapsed time, and clears it at the end", () => {
  const { stream, taken } = recorder();
  let drawn = "";
  const draw = (text) => {
    drawn = text;
  };
  const progress = new Progress(new Screen(stream), Object.assign(draw, { clear: () => draw("") }));
  progress.handle({ type: "plan", plan: planned });
  progress.handle({ type: "start", id: VNET, action: "update" });
  vi.advanceTimersByTime(1000);
  progress.handle({ type: "start", id: APP, action: "create" });
  progress.handle({ type: "done", id: VNET, action: "update", elapsedMs: 1000 });
  vi.advanceTimersByTime(2000);
  expect(drawn).toBe("⠋ creating rg/Microsoft.App/containerApps/web 2.0s\n  1 of 2 done, 1 running, 3.0s");
  progress.stop();
  vi.advanceTimersByTime(1000);
  expect(drawn).toBe("");
  expect(taken()).toBe("✓ updated rg/Microsoft.Network/virtualNetworks/hub 1.0s\n");
});
