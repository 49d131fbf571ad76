// One line for each term on the screen: in its tooltip, and behind its panel's ⓘ for touch and keys.

import { el } from "./dom.js";

/** @type {Record<string, string>} */
export const TERMS = {
  Points: "How many examples there are, with the held-out ones.",
  Noise:
    "The standard deviation of the scatter added to each point, or in regression to its target.",
  "Held out": "Points that training never sees. They show how the network does on new data.",
  Features: "What the network is given: the inputs, or functions of them, after any scaling.",
  Classes: "How many kinds of point there are.",
  Turns: "How many times each arm winds around.",
  "Data seed": "Decides the random points, and which of them are held out.",

  Gradient: "∇J: for each weight, how fast the cost J rises as that weight grows.",

  Unit: "One square. It shows its own output over the whole plane.",
  Layer: "One column of units. Those between the inputs and the output are called hidden.",
  Weight: "One edge between two units. It multiplies what the first passes to the second.",
  Bias: "A number that a unit adds to its weighted sum z.",
  Activation: "The function σ that turns a unit's sum z into its output.",
  "Skip connection":
    "Adds a layer's input i to the output of its unit i. The gradient flows back along it unshrunk, so very deep networks can train.",
  Parameters: "All the numbers that training changes.",

  Weights: "Each edge is a weight, and each unit shows its output over the plane.",
  Gradients:
    "Each edge is ∂J/∂w over all the training points, and each bar its root mean square in a layer. The dots are that of the error δ = ∂loss/∂z at single points. A steep fall towards the inputs is a vanishing gradient.",
  "One point": "One data point's values on the way forward, and its error on the way back.",
  "Hidden space": "Where a layer has moved the points to, and how it has bent a square grid.",
  "Loss surface": "The loss over a flat slice of all possible weights, with the run's path on it.",

  Markers: "The examples. Each has the colour of the right answer.",
  Background: "What the network predicts at each place. It should come to match the markers.",
  Boundary: "The line along which the predicted class changes.",
  Accuracy: "The share of the points whose class is predicted rightly.",
  Baseline: "The accuracy of always guessing the commonest class of the training points.",
  Slice:
    "The prediction over two inputs, with the others held still. A point has values of its own for those, so a ring, and not the background, says that it is predicted wrongly.",
  "Confusion matrix": "How many points of each true class are predicted to be of each class.",
  "Predicted against true":
    "Each point at its true and its predicted value. The diagonal is perfect.",
  Images:
    "The first convolution shows each filter, its feature map for the image on the left, and that map after pooling. A dense first layer shows its weights as pictures. Other units show their value for that image.",
  "R²": "The fit in regression: 1 is perfect, and 0 is no better than the mean.",
  Step: "One change of all the weights, from one batch.",
  Epoch: "One pass through all the training points.",

  Variant: "The same experiment, with one setting changed.",
  Seed: "A number that decides the starting weights, the order of the batches and dropout.",
  "Compute time": "The processor's time for the training steps alone.",
};

/** The training settings bring their own lines from the server. @param {Catalog} catalog */
export function addSettingTerms({ settings }) {
  for (const { label, help } of settings) TERMS[label] = help;
}

/** @param {string[]} terms */
export const defined = (...terms) =>
  terms.map((term) => el("p", {}, el("strong", {}, `${term}.`), ` ${TERMS[term]}`));
