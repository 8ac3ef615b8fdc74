"""Our own VPC or the customer's, and the endpoints by which ours reaches AWS's APIs."""

from aws_cdk import Annotations
from aws_cdk import aws_ec2 as ec2
from constructs import Construct

from infra.config import ExistingVpc
from infra.nag import acknowledge

# Without NAT, a call to an API that is missing here hangs. S3 has a gateway, which is free.
FUNCTION_APIS = ["lambda", "secretsmanager", "sns", "sqs"]
TUNNEL_APIS = ["ssm", "ssmmessages"]


class Network(Construct):
    def __init__(self, scope: Construct, existing: ExistingVpc | None) -> None:
        super().__init__(scope, "Network")
        self.vpc = self._import(existing) if existing else self._create()
        self.subnets = ec2.SubnetSelection(subnet_type=ec2.SubnetType.PRIVATE_ISOLATED)
        self.clients = ec2.SecurityGroup(
            self,
            "Clients",
            vpc=self.vpc,
            description="Functions and the tunnel: may reach the database",
            allow_all_outbound=False,
        )
        self.clients.add_egress_rule(ec2.Peer.any_ipv4(), ec2.Port.HTTPS, "AWS APIs")

    def _create(self) -> ec2.IVpc:
        private = ec2.SubnetConfiguration(
            name="Private", subnet_type=ec2.SubnetType.PRIVATE_ISOLATED, cidr_mask=24
        )
        vpc = ec2.Vpc(self, "Vpc", max_azs=2, nat_gateways=0, subnet_configuration=[private])
        vpc.add_gateway_endpoint("S3", service=ec2.GatewayVpcEndpointAwsService.S3)
        acknowledge(vpc, "VPC7", "No route leads to or from the internet or another network.")
        return vpc

    def _import(self, existing: ExistingVpc) -> ec2.IVpc:
        # From attributes, because a lookup would make synthesis need an account.
        Annotations.of(self).acknowledge_warning(
            "@aws-cdk/aws-ec2:noSubnetRouteTableId", "We add no routes to an existing VPC."
        )
        return ec2.Vpc.from_vpc_attributes(
            self,
            "Vpc",
            vpc_id=existing.id,
            availability_zones=list(existing.subnets),
            isolated_subnet_ids=list(existing.subnets.values()),
        )


class Endpoints(Construct):
    """Interface endpoints hold no state and are paid by the hour, so they go with the app."""

    def __init__(self, scope: Construct, network: Network, apis: list[str]) -> None:
        super().__init__(scope, "Endpoints")
        group = ec2.SecurityGroup(self, "Group", vpc=network.vpc, allow_all_outbound=False)
        clients = ec2.Peer.security_group_id(network.clients.security_group_id)
        group.add_ingress_rule(clients, ec2.Port.HTTPS, "Functions and the tunnel")
        for api in apis:
            ec2.InterfaceVpcEndpoint(
                self,
                api,
                vpc=network.vpc,
                subnets=network.subnets,
                service=ec2.InterfaceVpcEndpointAwsService(api),
                security_groups=[group],
                open=False,
            )
