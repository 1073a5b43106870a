/** Pixels on a picture's longer side: twice the width at which a step shows it. */
const LONGEST_SIDE = 880;

/** Any picture that the browser can show, made small enough to travel inside a lesson. */
export async function embeddedPicture(file: File): Promise<string> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  const forms = ["png", "jpeg", "webp"].map((type) => canvas.toDataURL(`image/${type}`, 0.75));
  return forms.sort((a, b) => a.length - b.length)[0];
}
