// Tells a browser that is too old so, in place of the site. It runs before main.js, in syntax that any browser reads.
// The two features are the last that Safari, Chrome and Firefox each needed.
if (!("toSorted" in Array.prototype && CSS.supports("selector(:has(a))"))) {
  document.getElementsByTagName("main")[0].innerHTML =
    '<div class="state" id="too-old"><h1>This browser is too old</h1>' +
    "<p>This site needs iOS 16, Safari 16, Chrome 110, Firefox 121 or later. " +
    "Update this one, or open the same address in another.</p></div>";
}
