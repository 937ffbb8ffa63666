// Runs at the end of a review's page, and leaves "passed" or what failed in its title.
const all = (selector) => [...document.querySelectorAll(selector)];
const hover = (element) => {
  element.dispatchEvent(new PointerEvent('pointerover', { bubbles: true }));
  const shown = document.getElementById('tip');
  return shown.hidden ? '' : shown.textContent;
};
const brightness = (shade) => {
  const [red, green, blue] = getComputedStyle(all(`.legend .s${shade}`)[0]).backgroundColor.match(/\d+/g);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
};
const isVisible = (element) => element.offsetWidth >= 3 && element.offsetHeight >= 3;

const checks = {
  'nothing is loaded, and no text became an element': () => all('[src], link, [href]:not([href^="#"])').length === 0,
  'the verdict is on the first screen': () => all('.verdict')[0].getBoundingClientRect().bottom < 300,
  'nothing is wider than the window': () => document.documentElement.scrollWidth <= innerWidth,
  'each link has its section': () => all('nav a').every((link) => document.querySelector(link.hash)),
  'the key is drawn': () => all('.bytes span').some(isVisible),
  'both heatmaps have cells to see': () => all('#reads .cells i').length > 0 && all('.cells i').every(isVisible),
  'hovering tells the keys': () => all('#writes .cells i:last-child').some((cell) => hover(cell).includes(expectedTip)),
  'leaving hides the tip': () => hover(document.body) === '',
  'each shade is darker than the last': () => [1, 2, 3, 4, 5].every((n) => brightness(n) < brightness(n - 1) - 15),
  'the DDL can be copied': () => all('#create button + pre')[0].textContent.includes("create '"),
};
const failed = Object.keys(checks).filter((name) => !checks[name]());
document.title = failed.length ? `failed: ${failed.join('; ')}` : 'passed';
