// Writes values into Dash's boxes and sliders. One that is still drawing a value can lose the
// next, so each waits its turn, and only the latest of those waiting is written.

const waitingValues = new Map();

// `shown` reads the value that the control has taken in.
async function writeValue(id, value, shown) {
  const name = JSON.stringify(id);
  const busy = waitingValues.has(name);
  waitingValues.set(name, value);
  if (busy) return;
  const props = dash_component_api.getLayout(id)?.props;
  if (props && props.value !== value) {
    dash_clientside.set_props(id, { value });
    for (let frames = 0; frames < 10 && shown() !== String(value); frames++) {
      await new Promise(requestAnimationFrame);
    }
  }
  const latest = waitingValues.get(name);
  waitingValues.delete(name);
  if (latest !== value) writeValue(id, latest, shown);
}
