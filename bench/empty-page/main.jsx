// The console's stack with nothing on it: React, the router, the query cache and the UI kit's parts that the shell uses.
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createRootRoute, createRouter, RouterProvider } from '@tanstack/react-router';
import {
  Button,
  Dialog,
  Menu,
  MenuItem,
  MenuTrigger,
  Modal,
  Popover,
  Tooltip,
  TooltipTrigger,
} from 'react-aria-components';
import { createRoot } from 'react-dom/client';

const Empty = () => (
  <MenuTrigger>
    <TooltipTrigger>
      <Button>Nothing here</Button>
      <Tooltip>Still nothing</Tooltip>
    </TooltipTrigger>
    <Popover>
      <Menu>
        <MenuItem>None</MenuItem>
      </Menu>
    </Popover>
    <Modal isOpen={false}>
      <Dialog />
    </Modal>
  </MenuTrigger>
);

createRoot(document.getElementById('root')).render(
  <QueryClientProvider client={new QueryClient()}>
    <RouterProvider router={createRouter({ routeTree: createRootRoute({ component: Empty }) })} />
  </QueryClientProvider>,
);
