/** What the console and the Foundry module show in the same way. */

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/**
 * Only what is certain reads 0% or 100%.
 * @param {number} probability
 */
export function percent(probability) {
  const rounded = Math.round(probability * 100);
  if (rounded === 0 && probability > 0) return "<1%";
  if (rounded === 100 && probability < 1) return ">99%";
  return `${rounded}%`;
}

/**
 * Gives a parent these children. Those that stay are left in place, where they keep the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    const present = parent.children[index] ?? null;
    if (present !== child) parent.insertBefore(child, present);
  });
}

/**
 * However often the result is called, `work` runs once in each `delay`, at its end.
 * @param {() => void} work
 * @param {number} delay In milliseconds.
 */
export function batched(work, delay) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      work();
    }, delay);
  };
}
