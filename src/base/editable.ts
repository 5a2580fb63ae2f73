/** Counts the edits of descriptions that are in use, so that one comparison an advance shows that there were none. */
export const edits = { count: 0 };

/** A description that is compiled before it plays: a clip, a library or a graph node. */
export class Editable {
  /** @internal */
  editedAt = -1;

  /** @internal Tells everything that was compiled from this to compile again at its next advance. */
  protected changed(): void {
    if (this.editedAt >= 0) this.editedAt = ++edits.count;
  }
}

/** The descriptions from which something was compiled. */
export class Sources {
  readonly #descriptions: Editable[] = [];
  #checkedAt = edits.count;

  add(description: Editable): void {
    description.editedAt = Math.max(description.editedAt, 0);
    this.#descriptions.push(description);
  }

  get stale(): boolean {
    if (this.#checkedAt === edits.count) return false;
    // A closure here would cost every call an allocation.
    for (const { editedAt } of this.#descriptions) if (editedAt > this.#checkedAt) return true;
    this.#checkedAt = edits.count;
    return false;
  }
}
