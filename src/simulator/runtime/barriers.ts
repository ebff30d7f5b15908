/** The memory that each barrier orders. */
export const BARRIERS = {
  workgroupBarrier: 'workgroup',
  storageBarrier: 'storage',
  textureBarrier: 'texture',
} as const;

export type Fence = (typeof BARRIERS)[keyof typeof BARRIERS];
