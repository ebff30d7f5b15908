const CONTROLS = 'button:enabled, a[href], input:enabled:not([hidden]), select, textarea, summary';

/** A ref for a control that may remove itself, as Delete does. The keyboard's focus then goes to the nearest one left. */
export function keepFocus(control: HTMLElement | null) {
  return () => {
    if (!control?.matches(':focus-visible')) return;
    const around: (Element | null)[] = [];
    for (let part: Element | null = control; part && !part.matches('[role="dialog"]'); part = part.parentElement)
      around.push(part.nextElementSibling, part.previousElementSibling);
    // By then React has taken it out of the page.
    queueMicrotask(() => {
      for (const neighbour of around) {
        if (document.activeElement !== document.body) return;
        const next = neighbour?.matches(CONTROLS) ? neighbour : neighbour?.querySelector(CONTROLS);
        if (next instanceof HTMLElement) next.focus();
      }
    });
  };
}
