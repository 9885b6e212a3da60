
// Redrawing in place. Whatever has not changed is left alone, and so keeps its focus, selection and
// scroll position.

function redrawChildren(parent, wanted) {
  wanted.forEach((fresh, index) => {
    const shown = parent.childNodes[index];
    if (!shown) {
      parent.append(fresh);
    } else if (shown.nodeName !== fresh.nodeName) {
      shown.replaceWith(fresh);
    } else if (shown.nodeType === Node.TEXT_NODE) {
      redrawText(shown, fresh.data);
    } else {
      redrawAttributes(shown, fresh);
      redrawChildren(shown, [...fresh.childNodes]);
    }
  });
  [...parent.childNodes].slice(wanted.length).forEach((surplus) => surplus.remove());
}

// Only the differing middle is replaced, so a selection survives a time that ticks beside it.
function redrawText(node, text) {
  const old = node.data;
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  let end = 0;
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  node.replaceData(start, old.length - start - end, text.slice(start, text.length - end));
}

function redrawAttributes(shown, fresh) {
  shown.getAttributeNames().filter((name) => !fresh.hasAttribute(name)).forEach((name) => shown.removeAttribute(name));
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

// A node that is moved loses its focus and selection, so the others move around the one in use.
function reorderChildren(parent, wanted) {
  [...parent.children].filter((child) => !wanted.includes(child)).forEach((child) => child.remove());
  if (wanted.every((child, index) => parent.children[index] === child)) return;
  const holding = (node) => wanted.findIndex((child) => child.isConnected && child.contains(node));
  const inUse = [getSelection().anchorNode, document.activeElement].map(holding).find((index) => index >= 0) ?? 0;
  if (!wanted[inUse].isConnected) parent.prepend(wanted[inUse]);
  for (let index = inUse - 1; index >= 0; index--) {
    if (wanted[index + 1].previousSibling !== wanted[index]) wanted[index + 1].before(wanted[index]);
  }
  for (let index = inUse + 1; index < wanted.length; index++) {
    if (wanted[index - 1].nextSibling !== wanted[index]) wanted[index - 1].after(wanted[index]);
  }
}
