// Finds the site's own address, and goes to the visitor's language if the document is in another. The build puts
// this at the top of each document, so it runs before anything is drawn, and it imports nothing.

const KEPT = "shutbox.site.language";

const root = document.documentElement;
const { page = "", languages = "" } = document.currentScript?.dataset ?? {};
const query = new URLSearchParams(location.search);

/** The page's folder in a language, relative to the site. @param {string} code */
const folderIn = (code) => (code === "en" ? "" : `${code}/`) + (page && `${page}/`);

// Some hosts leave out a folder's last slash, and some serve a folder only if its index is named.
const [here] = location.href.split(/[?#]/);
const index = here.endsWith("/index.html") ? "index.html" : "";
const folder = here.replace(/(\/(index\.html)?)?$/, "/");
const site = folder.slice(0, folder.length - folderIn(root.lang).length);
document.querySelector("base")?.setAttribute("href", site);

/** The service worker names those that it has not stored and cannot fetch. */
const unavailable = query.getAll("unavailable");
const available = languages.split(" ").filter((code) => !unavailable.includes(code));

/** Our language for a code such as "de-AT", as in `app/server/languages.py`. @param {string | null} wanted */
function known(wanted) {
  const named = (/** @type {string | undefined} */ name) =>
    available.find((code) => code.toLowerCase() === name?.toLowerCase());
  return named(wanted ?? "") ?? named(wanted?.split("-")[0]);
}

/** Storage may be blocked. @template Result @param {() => Result} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const asked = known(query.get("lang"));
const kept = withStorage(() => localStorage.getItem(KEPT));
// An address with a language's folder names that language. English has none, so there the browser decides.
const unasked = root.lang === "en" ? navigator.languages : [root.lang];
const language = asked ?? [kept, ...unasked].map(known).find(Boolean) ?? "en";

if (language !== root.lang && location.protocol !== "file:") {
  stop();
  location.replace(site + folderIn(language) + index + location.search + location.hash);
} else {
  root.toggleAttribute("data-embed", query.get("embed") === "yes");
  root.toggleAttribute("data-language-unavailable", unavailable.length > 0);
  if (asked) {
    withStorage(() => {
      localStorage.setItem(KEPT, asked);
      query.delete("lang");
    });
  }
  query.delete("unavailable");
  if (asked || unavailable.length)
    history.replaceState(null, "", `${here}${query.size ? "?" : ""}${query}${location.hash}`);
}
