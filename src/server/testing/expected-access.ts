const staff = ['engineer', 'approver', 'admin', 'auditor'];
const customers = ['customer', 'customer2'];

export const CALLERS = [...staff, ...customers, 'agent', 'verifier'];

const allowed = (callers, operations) =>
  operations
    .trim()
    .split(/\s+/)
    .map((id) => [id, callers]);

/**
 * Who gets past the door of each operation. It is written apart from openapi.yaml on purpose: a new operation,
 * or a wider role, fails the isolation test until someone has thought about it here too.
 */
// prettier-ignore
export const OPERATION_ACCESS = new Map([
  ...allowed('anyone', `getInstallation listPersonas signIn signOut readAccountLink acceptAccountLink startOidcSignIn
    finishOidcSignIn getReadiness getVerifierKey`),
  ...allowed(CALLERS, 'getMe'),
  ...allowed(customers, 'downloadAttachment getReceiptProof'),
  ...allowed(staff, 'getLedgerNote getConsistencyProof getLedgerTree getCaseProof listPasskeys'),
  ...allowed(['engineer', 'approver', 'admin'], 'enrolPasskey removePasskey'),
  ...allowed(['admin'], 'resetPasskeys acceptTool'),
  ...allowed(staff, 'listConnectorKinds listProfileOutcomes'),
  ...allowed(['agent'], 'listDueTasks getTask leaseTask saveCheckpoint runSkill proposeRoute'),
  ...allowed([...staff, 'agent'], 'listTools'),
  ...allowed(['agent'], 'callTool getToolCall collectToolCall reportToolResult'),
  ...allowed([...staff, 'agent'], 'listWriteRows getConnectorSchema'),
  ...allowed(['admin'], 'removeConnector previewConnectorSchema'),
  ...allowed([...staff, ...customers], 'getMockGuide getMockSwitches setMockSwitches'),
  ...allowed(customers, `listRequests sendRequest uploadAttachment getRequest writeOnRequest getAcceptance
    decideAcceptance`),
  ...allowed([...staff, 'agent'], `listCases getCase listCards getQuestion getJourney listModules getHandover listGates
    getGate listBatches getBatch listShapes getShape listWrites getWrite listClaims getClaim getCaseVerdict listPapers
    getPaper listPaperVersions checkPaper issuePaperToken openPaper getKnowledgeTree listKnowledgeEntries
    getKnowledgeEntry getKnowledgeProposal listConnectors listPolicies getDirectory`),
  ...allowed(staff, `listInbox getInboxItem getCounts search previewRequest exportClaim listPaperOpenings
    listKnowledgeProposals getMetrics listMetricRecords listAudit exportAudit getAuditRecord exportLedger verifyLedger
    getCheckpoint getPublicKey listStops listExceptions getException listRoleHolders getRoleHolder listTokens
    listAccounts listRegister getRegisterEntry askWhatIf listArtefacts getArtefact listArtefactVersions getStudioRun
    checkArtefact getStudioSetup`),
  ...allowed(['engineer', 'approver', 'admin', 'agent'], 'postMessage checkClaim'),
  ...allowed(['engineer', 'approver', 'admin'], `decideInboxItem revealMaskedValues engageStop requestException revokeException issueToken
    revokeToken`),
  ...allowed(['engineer', 'approver', 'agent'], 'extendShape revertWrite'),
  ...allowed(['engineer', 'agent'], `openCase openGate reviseGate enterStage requestHandover completeHandover
    withdrawHandover storePaper uploadPaper proposeShape proposeWrite readThroughConnector proposeKnowledge
    withdrawKnowledgeProposal`),
  ...allowed(['engineer', 'approver'], 'checkWrite'),
  ...allowed(['engineer', 'admin'], 'probeConnector revealHandle cancelStudioRun'),
  ...allowed(['approver', 'admin'], 'decideGate revokeShape'),
  ...allowed(['admin', 'auditor'], 'listWebhooks listWebhookDeliveries'),
  ...allowed(['engineer'], `actOnCase replyToCustomer askForAcceptance createArtefact saveDraft discardDraft tryArtefact
    evaluateDraft`),
  ...allowed(['approver'], `decideBatch resolveWrite setEvidenceAside decideException decideKnowledgeProposal
    approveDraft`),
  ...allowed(['admin'], `addConnector editConnector releaseStop rebuildMetrics advanceMockClock setRoles setAccess
    addVerifier addRegisterEntry editRegisterEntry actOnRegisterEntry invitePerson resetAccount publishDraft
    rollBackArtefact addWebhook changeWebhook removeWebhook testWebhook retryWebhookDelivery`),
  ...allowed(['admin'], 'withdrawArtefact editRoleHolder'),
  ...allowed(staff, 'listStudioRuns'),
  ...allowed(['agent'], 'submitClaim fetchProfile'),
  ...allowed(['admin'], 'chooseStartingPolicy'),
  ...allowed(staff, 'listTeams listAbsences'),
  ...allowed(['admin'], 'addTeam editTeam removeTeam addModule retireModule'),
  ...allowed(['approver'], 'startAbsence endAbsence'),
  ...allowed([...staff, 'agent'], 'listGateComments'),
  ...allowed(['engineer', 'approver', 'admin', 'agent'], 'commentOnGate'),
  ...allowed([...staff, ...customers], 'chooseMail'),
  ...allowed(['admin', 'auditor'], 'getMailStatus getPrometheus getConfig'),
  ...allowed(['admin'], 'sendTestMail applyConfig previewConfig requestErasure withdrawErasure'),
  ...allowed(['approver'], 'decideErasure'),
  ...allowed(['approver', 'admin', 'auditor'], 'listErasures getErasure'),
  ...allowed(['verifier'], 'postEvidence'),
]);

export const GROUP_ACCESS = {
  control: staff,
  'case:CS-1': [...staff, 'agent'],
  'gates:engineer': ['engineer', 'auditor'],
  'gates:approver': ['approver', 'auditor'],
  'gates:admin': ['admin', 'auditor'],
  'gates:auditor': ['auditor'],
  'gates:customer': [],
  'client:alder': ['customer'],
  'client:kestrel': ['customer2'],
  'client:null': [],
  'client:*': [],
  everything: [],
};
