import type { ComponentType, ReactNode } from 'react';

/** Something that a feature adds to a page which it does not own. Lower orders come first. */
export interface Slot<Place extends string, Props = object> {
  place: Place;
  order: number;
  Component: ComponentType<Props>;
}

/** Makes the component that draws whatever was found for one place. */
export function slotsOf<Place extends string, Props extends object>(
  found: Record<string, Slot<Place, Props>>,
): ComponentType<Props & { place: Place }> {
  const slots = Object.entries(found).sort(([, a], [, b]) => a.order - b.order);
  return function Slots(props): ReactNode {
    return slots.map(
      ([file, { place, Component }]) => place === props.place && <Component key={file} {...props} />,
    );
  };
}
