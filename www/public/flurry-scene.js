// `<flurry-scene link="...">` puts a scene on any page. docs/installing.md describes it.
//
// It frames the site that this script came from, so neither page's styles or faults reach the other. It
// works as a classic script, which needs no CORS header from that site, and also as a module.

(() => {
  const script = document.currentScript ?? document.querySelector('script[src*="flurry-scene.js"]');
  const site = new URL("index.html", script instanceof HTMLScriptElement ? script.src : document.baseURI);

  /** The pairs of a link, without any address before them. @param {string} link */
  const pairs = (link) => link.trim().replace(/^(?:[^=#?]*[#?]|\w+:\/\/[^=#?]*$)/, "");

  class FlurryScene extends HTMLElement {
    static observedAttributes = ["link", "label"];
    #shadow = this.attachShadow({ mode: "open" });

    constructor() {
      super();
      // Unlike a <style> element, this passes a page's content security policy.
      const style = new CSSStyleSheet();
      style.replaceSync(`
        :host { display: block; position: relative; height: min(36rem, 85vh) }
        :host([hidden]) { display: none }
        iframe { position: absolute; width: 100%; height: 100%; border: 0; border-radius: inherit }`);
      this.#shadow.adoptedStyleSheets = [style];
    }

    get link() {
      return this.getAttribute("link") ?? "";
    }

    set link(link) {
      this.setAttribute("link", link);
    }

    connectedCallback() {
      this.#show();
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#show();
    }

    #show() {
      const address = new URL(`#${pairs(this.link)}`, site).href;
      let frame = this.#shadow.querySelector("iframe");
      if (frame?.src !== address) {
        // Sending the old frame to a new address would add to the history of the page round it.
        frame = Object.assign(document.createElement("iframe"), {
          loading: "lazy",
          allow: "fullscreen; clipboard-write",
          src: address,
        });
        this.#shadow.replaceChildren(frame);
      }
      frame.title = this.getAttribute("label") || "Flurry";
    }
  }

  if (!customElements.get("flurry-scene")) customElements.define("flurry-scene", FlurryScene);
})();
