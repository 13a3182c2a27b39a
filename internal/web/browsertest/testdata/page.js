// What the tests do inside a page. They find things as a person does: by visible text and label.

const squeeze = (words) => (words ?? "").replace(/\s+/g, " ").trim();
const frame = () => new Promise(requestAnimationFrame);

function text() {
  const fields = [...document.querySelectorAll("input[readonly], textarea")].map((field) => field.value);
  return [document.body.innerText, ...fields].join("\n");
}

function go(url) {
  location.href = url;
}

function namesOf(element) {
  const labels = [...(element.labels ?? [])].map((label) => label.innerText);
  return [element.getAttribute("aria-label"), ...labels, element.innerText].map(squeeze);
}

function find(selector, label) {
  const usable = [...(document.querySelector(":modal") ?? document).querySelectorAll(selector)].filter(
    (element) => element.checkVisibility() && !element.matches(":disabled, [aria-disabled=true], [aria-busy=true]"),
  );
  const named = (fits) => usable.find((element) => namesOf(element).some(fits));
  return named((name) => name === label) ?? named((name) => name.startsWith(label));
}

// aim returns where to click. If the control moves away or is covered, that click is swallowed, and missed says so.
function aim(label) {
  const control = find("button, a[href], input, summary", label);
  if (!control) return null;
  control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  window.aiming?.abort();
  window.aiming = new AbortController();
  const judge = (event) => {
    if ([control, ...(control.labels ?? [])].some((part) => part.contains(event.target))) return window.aiming.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", judge, { capture: true, signal: window.aiming.signal });
  const box = control.getBoundingClientRect();
  return { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
}

function missed() {
  return window.aiming?.signal.aborted === false;
}

function selectField(label) {
  const field = find("input, textarea", label);
  field?.focus();
  field?.select();
  return field !== undefined;
}

function value(label) {
  const control = find("input, textarea, progress, [role=switch]", label);
  return control?.getAttribute("aria-checked") ?? String(control?.value);
}

function panelPages() {
  return [...document.querySelectorAll("nav a[href^='#/panel/']")].map((link) => link.href);
}

// settle waits until the page has stopped changing, or a second has passed for one that never does.
async function settle() {
  let last = performance.now();
  const changes = new MutationObserver(() => (last = performance.now()));
  changes.observe(document.body, { childList: true, subtree: true });
  for (const end = last + 1000; performance.now() < Math.min(last + 150, end); ) await frame();
  changes.disconnect();
}

// overflow names what makes the page scroll sideways.
function overflow() {
  const page = document.documentElement;
  if (page.scrollWidth <= page.clientWidth) return "";
  const wide = [...document.body.querySelectorAll("*")].filter((element) => element.getBoundingClientRect().right > page.clientWidth + 1);
  return `${page.scrollWidth} px wide: ${wide.slice(0, 5).map((element) => `${element.localName}.${element.getAttribute("class") ?? ""}`).join(", ")}`;
}

function loadedPictures() {
  return [...document.images].filter((picture) => picture.naturalWidth > 0).length;
}

// timeGoing starts to watch for words to leave the page, and wentAt says when they did.
function timeGoing(words) {
  window.going = new Promise((resolve) => {
    const look = () => document.body.textContent.includes(words) || resolve(Date.now());
    new MutationObserver(look).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
}

function wentAt() {
  return window.going;
}
