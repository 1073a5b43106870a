// The page's one WebGPU device. After it is lost, the next run asks for another.

let found: Promise<GPUDevice | undefined> | undefined;

async function requestDevice(): Promise<GPUDevice | undefined> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return undefined;
  // Unless asked, a device gets the least that the standard allows, and not what the adapter has.
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
}

export function findDevice(): Promise<GPUDevice | undefined> {
  found ??= requestDevice()
    .catch(() => undefined)
    .then((device) => {
      void Promise.resolve(device?.lost).then(() => {
        found = undefined;
      });
      return device;
    });
  return found;
}

/** In bytes. */
export function largestBuffer({ limits }: GPUDevice): number {
  return Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}
