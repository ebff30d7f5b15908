import { KernelpadError } from '../gpu/errors';
import type { Place } from '../wgsl/errors';

/** WGSL that may be valid, but that the simulator cannot run. */
export class UnsupportedError extends KernelpadError {
  override name = 'UnsupportedError';

  constructor(what: string, place?: Place) {
    super('limit', `The simulator does not support ${what}.`, place);
  }
}
