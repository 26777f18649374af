// Draws the signer's skeleton as a mirror would show it.

/** @typedef {[number, number][]} Points x and y, in picture heights */
/** @typedef {{aspect: number, pose: ?Points, hands: (?Points)[], caption?: string}} Body */

const LEFT_SHOULDER = 11, RIGHT_SHOULDER = 12, NOSE = 0;
const TRUNK = [11, 12, 24, 23, 11];
const ARMS = [[11, 13, 15], [12, 14, 16]];
const FINGERS = [[0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16], [0, 17, 18, 19, 20], [5, 9, 13, 17]];
const ZONE_COLOUR = "#2a3c4e", BODY_COLOUR = "#7f93a6", HAND_COLOURS = ["#6cc8ff", "#ffd166"];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Body | undefined} body
 * @param {number[]} [zone] left, top, right and bottom, as fractions of the picture
 */
export function draw(canvas, body, zone) {
  canvas.width = canvas.clientWidth * devicePixelRatio; // which also clears it
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const { width, height } = canvas;
  const pen = canvas.getContext("2d");
  if (!pen || !body?.pose || body.pose.length <= Math.max(...TRUNK)) return;

  // The picture's full height fits, and its sides are cropped: the signer is in the middle of the zone.
  const scale = Math.min(height, width / Math.min(body.aspect, 0.8));
  pen.setTransform(-scale, 0, 0, scale, (width + scale * body.aspect * (zone ? zone[0] + zone[2] : 1)) / 2, (height - scale) / 2);
  pen.lineCap = pen.lineJoin = "round";

  if (zone) {
    pen.fillStyle = ZONE_COLOUR;
    pen.fillRect(zone[0] * body.aspect, zone[1], (zone[2] - zone[0]) * body.aspect, zone[3] - zone[1]);
  }

  const pose = body.pose;
  const [lx, ly] = pose[LEFT_SHOULDER], [rx, ry] = pose[RIGHT_SHOULDER];
  const shoulders = Math.hypot(lx - rx, ly - ry);
  /** @type {(points: Points, colour: string, thickness: number) => void} */
  const line = (points, colour, thickness) => {
    pen.strokeStyle = colour;
    pen.lineWidth = thickness * shoulders;
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
  };

  line(TRUNK.map((i) => pose[i]), BODY_COLOUR, 0.05);
  pen.beginPath();
  pen.ellipse(pose[NOSE][0], pose[NOSE][1] - 0.05 * shoulders, 0.22 * shoulders, 0.29 * shoulders, 0, 0, 2 * Math.PI);
  pen.stroke();
  ARMS.forEach(([shoulder, elbow, wrist], side) => {
    line([pose[shoulder], pose[elbow], body.hands[side]?.[0] ?? pose[wrist]], BODY_COLOUR, 0.05);
  });
  body.hands.forEach((hand, side) => {
    if (hand?.length !== 21) return;
    for (const finger of FINGERS) line(finger.map((i) => hand[i]), HAND_COLOURS[side], 0.035);
  });
}
