/** The scene's nodes, each with a box that shows or hides it. A branch is built when it is first opened. */
import type { SceneNode } from '../../../src/index.ts';
import { button, html, type PagePart, setAttributes } from './dom.ts';
import type { Session } from './session.ts';

function visibilityBox(session: Session, node: SceneNode): PagePart[] {
  if (!node.has('visible')) return [];
  const element = html('input', { type: 'checkbox', 'aria-label': `Show ${node.path}`, title: 'Show or hide' });
  element.addEventListener('change', () => session.setVisible(node.path, element.checked));
  return [{ element, update: () => Object.assign(element, { checked: node.get('visible') }) }];
}

/** `opened` has the paths of the open branches, and is kept up to date. */
export function nodeTreePanel(element: HTMLElement, session: Session, opened: Set<string>): PagePart {
  const boxes: PagePart[] = [];

  function item(node: SceneNode): HTMLElement {
    const { path, type } = node;
    const name = path === '.' ? session.scene.asset.template.rootName : node.name;
    const box = visibilityBox(session, node);
    const children = node.getChildren();
    const list = html('ul');
    const expander = button('', () => setOpen(!opened.has(path)), {
      class: 'expander',
      'aria-label': `Children of ${path}`,
    });
    const label = html(
      'label',
      { title: `${path}\n${type}` },
      html('span', {}, name),
      ...box.map((one) => one.element),
    );

    function setOpen(isOpen: boolean): void {
      opened[isOpen ? 'add' : 'delete'](path);
      setAttributes(expander, { 'aria-expanded': `${isOpen}` });
      list.hidden = !isOpen;
      if (isOpen && !list.hasChildNodes()) for (const child of children) list.append(item(child));
    }

    boxes.push(...box);
    if (children.length === 0) return html('li', {}, html('div', {}, label));
    setOpen(opened.has(path));
    return html('li', {}, html('div', {}, expander, label), list);
  }

  element.replaceChildren(item(session.scene.node()));
  return {
    element,
    update() {
      for (const box of boxes) box.update();
    },
  };
}
