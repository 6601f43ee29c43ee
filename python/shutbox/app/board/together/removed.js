// What a teacher has removed, with ways to bring each thing back or to erase it at once.

import { dayOf } from "../dates.js";
import { button, html, keyedList, row } from "../dom.js";
import { pauseTaps } from "../double-tap.js";
import { _, pgettext } from "../words.js";

/** @import {RemovedItem, TableAction, TableView} from "../messages.js" */
/** @import {Panels} from "../panels/panels.js" */

/** Whether it is a class that has been removed. @param {TableView} table */
export const isRemoved = ({ removed }) => removed.some(({ what }) => what === "class");

/** What a teacher is told on a server that erases classes by age. @param {TableView} table */
export const keptUntil = ({ kept_until: time }) =>
  time
    ? _("This server erases the class on {date}, unless you open it again before then.", {
        date: dayOf(time * 1000),
      })
    : "";

/** @param {RemovedItem} item */
export function wordsFor({ what, id: number, name, until }) {
  const date = dayOf(until * 1000);
  return {
    pupil: {
      fate: _("{name} has been removed, and will be erased on {date}.", { name, date }),
      question: _("{name} and all their results will be erased. This cannot be undone.", { name }),
    },
    lesson: {
      fate: _("Lesson {number} has been removed, and will be erased on {date}.", { number, date }),
      question: _("Lesson {number} and all its results will be erased. This cannot be undone.", { number }),
    },
    class: {
      fate: _("This class has been removed, and will be erased on {date}.", { date }),
      question: _("The class, its pupils and all its lessons will be erased. This cannot be undone."),
    },
  }[what];
}

export class RemovedList {
  #list = html("ul");
  element = html(
    "details",
    { class: "fold removed" },
    html("summary", {}, pgettext("list of pupils and lessons", "Removed")),
    this.#list,
  );
  #showItems;

  /**
   * @param {Panels} panels
   * @param {(action: TableAction) => unknown} send
   */
  constructor(panels, send) {
    const entry = (/** @type {RemovedItem} */ item) => {
      const { what, id } = item;
      const { fate, question } = wordsFor(item);
      const restore = () => send({ type: "restore", what, id });
      const erase = async () =>
        (await panels.confirm(question, pgettext("button", "Erase"))) && send({ type: "erase", what, id });
      const buttons = row(button(_("Bring back"), restore), button(_("Erase now"), erase));
      return { element: html("li", {}, html("p", {}, fate), buttons) };
    };
    this.#showItems = keyedList(this.#list, (item) => JSON.stringify(item), entry);
  }

  /** While the whole class is removed, nothing else is listed. @param {RemovedItem[]} items */
  show(items) {
    const wholeClass = items.filter(({ what }) => what === "class");
    const before = this.#list.children.length;
    this.element.hidden = !items.length;
    if (wholeClass.length) this.element.open = true;
    this.#showItems(wholeClass.length ? wholeClass : items.toReversed());
    // The rows below one that has gone move up.
    if (this.#list.children.length < before) pauseTaps(this.#list);
  }
}
