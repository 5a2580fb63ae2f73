import { heap } from '../kernel/heap.ts';
import { STRIDE } from '../kernel/kernel.ts';
import type { PoseBuffer } from '../kernel/pose-buffer.ts';
import type { Property } from '../nodes/layout.ts';
import { type Store, WRITTEN } from '../nodes/store.ts';
import { Lanes } from '../values/lanes.ts';
import type { Value } from '../values/value.ts';
import { fromLanes, type ValueType } from '../values/value-type.ts';
import { PropertyWriter } from './channels.ts';

const result = /* @__PURE__ */ new Lanes();

/** A float, a vector, a colour or a rotation. The kernel keeps its sum. */
export class KernelChannel {
  declare readonly writer: PropertyWriter;
  declare readonly type: ValueType;
  declare readonly rest: readonly number[];
  declare readonly buffer: PoseBuffer;
  declare readonly index: number;

  constructor(
    property: Property | undefined,
    type: ValueType,
    rest: readonly number[],
    buffer: PoseBuffer,
    index: number,
  ) {
    this.writer = new PropertyWriter(property, rest.length);
    this.type = type;
    this.rest = rest;
    this.buffer = buffer;
    this.index = index;
  }

  read(out: Float64Array, at = 0): void {
    const start = this.buffer.sums + this.index * STRIDE;
    if (this.rest.length === 1) out[at] = heap.doubles[start >> 1];
    else for (let i = 0; i < this.rest.length; i++) out[at + i] = heap.floats[start + i];
  }

  value(): Value {
    result.length = this.rest.length;
    this.read(result.values);
    return result.length === 1 ? result.values[0] : fromLanes(this.type, result);
  }

  write(store: Store): void {
    const { writer } = this;
    if (writer.offset < 0) {
      writer.writeValue(store, this.value());
      return;
    }
    this.read(store.numbers, writer.offset);
    store.flags[writer.slotId] = WRITTEN;
  }
}
