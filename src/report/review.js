// Hovering and copying. Users' text only ever passes through textContent.
const tip = document.getElementById('tip');

document.addEventListener('pointerover', (event) => {
  const cell = event.target.closest('[data-tip]');
  tip.hidden = !cell;
  if (!cell) return;
  const column = [...cell.parentNode.children].indexOf(cell);
  const when = cell.matches('.load') ? 'The whole run' : cell.closest('figure').querySelectorAll('li')[column].textContent;
  tip.textContent = [cell.closest('.row').dataset.range, when, cell.dataset.tip].join('\n');
  const box = cell.getBoundingClientRect();
  const below = box.bottom + 8;
  tip.style.left = `${Math.max(0, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${below + tip.offsetHeight < innerHeight ? below : box.top - tip.offsetHeight - 8}px`;
});

for (const pre of document.querySelectorAll('.copy pre')) {
  const button = document.createElement('button');
  button.textContent = 'Copy';
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = 'Copied';
    } catch { // A page served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(pre);
      button.textContent = 'Selected';
    }
  };
  pre.before(button);
}
