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

    /** What was asked before the frame could hear it. Nothing once it can. @type {object[] | undefined} */
    #waiting = [];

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

    /** @param {string} name @param {string | number} value */
    set(name, value) {
      this.#send({ flurry: "set", name: String(name), value: String(value) });
    }

    play() {
      this.#send({ flurry: "play" });
    }

    pause() {
      this.#send({ flurry: "pause" });
    }

    /** @param {object} message */
    #send(message) {
      if (this.#waiting) this.#waiting.push(message);
      else this.#shadow.querySelector("iframe")?.contentWindow?.postMessage(message, "*");
    }

    /** @param {MessageEvent} event */
    #hear = ({ source, data }) => {
      if (!source || source !== this.#shadow.querySelector("iframe")?.contentWindow) return;
      if (data?.flurry === "ready") {
        const waiting = this.#waiting ?? [];
        this.#waiting = undefined;
        for (const message of [...waiting, { flurry: "report" }]) this.#send(message);
      } else if (data?.flurry === "metrics") {
        const { step, time, metrics } = data;
        this.dispatchEvent(new CustomEvent("metrics", { detail: { step, time, metrics } }));
      }
    };

    connectedCallback() {
      addEventListener("message", this.#hear);
      this.#show();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
      // A frame that is put back loads afresh.
      this.#waiting ??= [];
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
          allow: "fullscreen; clipboard-write; web-share",
          src: address,
        });
        this.#shadow.replaceChildren(frame);
        this.#waiting ??= [];
      }
      frame.title = this.getAttribute("label") || "Flurry";
    }
  }

  if (!customElements.get("flurry-scene")) customElements.define("flurry-scene", FlurryScene);
})();
