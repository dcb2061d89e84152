"""Spares a test's Chromium the work that no test looks at. Benchmarks and screenshots do it all."""

# Chromium heeds only the last list of these, so Playwright's own are given again.
_OFF_IN_PLAYWRIGHT = """AimEnabled AvoidCorsURLLoaderRestartOnRedirect
AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable
HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding
PreconnectToSearch SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning"""
# Each window would load two pages for an address bar that nobody sees.
_ADDRESS_BAR = "WebUIOmniboxPopup WebUIOmniboxAimPopup"
FLAGS = (
    f"--disable-features={','.join([*_OFF_IN_PLAYWRIGHT.split(), *_ADDRESS_BAR.split()])}",
    # A tab does not last long enough to gain by optimising any but its busiest WebAssembly.
    "--js-flags=--wasm-tiering-budget=1000000000 --wasm-lazy-validation",
)
# While anything moves Flutter paints every frame, which with no GPU takes a whole core.
FEW_FRAMES = """(() => {
  const request = requestAnimationFrame;
  let last = 0;
  window.requestAnimationFrame = (paint) => setTimeout(
    () => request((now) => { last = performance.now(); paint(now); }),
    last + 100 - performance.now());
})();"""
# Flutter still lays out and paints each frame. Only the filling in of its pixels is left out.
NO_PIXELS = """for (const name of Object.getOwnPropertyNames(WebGL2RenderingContext.prototype))
  if (/^draw(Arrays|Elements|Range)|^clear$|^blitFramebuffer$/.test(name))
    WebGL2RenderingContext.prototype[name] = () => {};"""
SMALL_AND_STILL = {
    "reduced_motion": "reduce",
    "device_scale_factor": 0.25,  # the same layout, in fewer pixels
}
